module github.com/pgxlint/pgxlint

go 1.26.0

require (
	github.com/agnivade/levenshtein v1.2.2
	golang.org/x/mod v0.43.0
	golang.org/x/sync v0.25.0
	golang.org/x/tools v0.53.0
)
