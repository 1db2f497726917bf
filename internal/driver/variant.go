package driver

import "slices"

// plainOf returns the package of which u is a test variant, if that is analysed too.
func (r *run) plainOf(u *unit) *unit {
	if plain := r.byID[u.Path]; plain != nil && plain != u && plain.analysed() {
		return plain
	}
	return nil
}

// originalOf returns the package whose facts serve for u, or nil. The go command repeats each package that lies
// between an external test and the package under test. Such a copy has types of its own, but the same code.
func (r *run) originalOf(u *unit) *unit {
	plain := r.plainOf(u)
	if plain == nil || u.Root || u.Cgo || !plain.isImportable() || !slices.Equal(u.Files, plain.Files) ||
		plain.hasRecordedDamage() || slices.ContainsFunc(u.imports, (*unit).hasRecordedDamage) {
		return nil
	}
	return plain
}
