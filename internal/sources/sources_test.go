package sources_test

import (
	"strings"
	"testing"

	"github.com/pgxlint/pgxlint/internal/baseline"
	"github.com/pgxlint/pgxlint/internal/finding"
	"github.com/pgxlint/pgxlint/internal/sources"
)

// Stored baselines and fingerprints hold these digests.
func TestLinesKeepTheirIdentity(t *testing.T) {
	lines := []struct{ code, digest string }{
		{`open("postgres://app:p@ss:/x@db:5432/shop", "pgx5://app:s3cret@%s")`, "7418258007b2"},
		{`"postgres://" + "app:s3cret" + "@db/shop"`, "caf3d343316b"},
		{`"postgres://app:s3cret" +`, "357d17013b29"},
		{`"app:s3cret" +`, "182a7ed8014e"},
		{`"s3cret@db/shop"`, "819eef6089bc"},
		{`"redis://:s3cret@cache"`, "206388df4a47"},
		{`open("host=db PASSWORD = s3\"cret")`, "8cb499d28643"},
		{`"password='it\\'s secret' host=db"`, "271d14782f5b"},
		{`"host=db password=" +`, "f00dbd46de8f"},
		{`"s3cret"`, "f95b56de59b2"},
		{`"host=db password==s3cret"`, "8b78ab24ea74"},
		{`const dbPassword = "top secret"`, "212a550e3e9e"},
		{`u.Password = hash`, "b298babc61ea"},
		{`exec("SET password = crypt($1, 'x')")`, "4682bb133b6f"},
		{`fmt.Sprintf("postgres://%s:%s@db:5432 password=%s", "app", "s3cret")`, "25d43b6192bf"},
		{`"postgres://" + user + ":" + pass + "@db"`, "128968241ea3"},
	}
	var code strings.Builder
	for _, line := range lines {
		code.WriteString(line.code + "\n")
	}
	files := sources.New(map[string][]byte{"p.go": []byte(code.String())})
	for i, line := range lines {
		f := finding.Finding{Span: finding.Span{File: "p.go", Start: finding.Position{Line: i + 1}}}
		if got := baseline.Identify(f, ".", files).Code; got != line.digest {
			t.Errorf("%s has the digest %s, want %s", line.code, got, line.digest)
		}
	}
}

func TestColumnCountsAPasswordAsItIsWritten(t *testing.T) {
	const before = `open("postgres://app:pässwörd@db", `
	files := sources.New(map[string][]byte{"a.go": []byte(before + "ctx)\n")})
	if got, want := files.UTF16Column("a.go", finding.Position{Line: 1, Column: len(before) + 1}), len([]rune(before))+1; got != want {
		t.Errorf("got %d, want %d", got, want)
	}
}
