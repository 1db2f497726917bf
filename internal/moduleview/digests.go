package moduleview

import (
	"bytes"
	"crypto/sha256"
	"fmt"
)

// Digests tell whether the facts of each of a package's objects have changed. They are
// lines of text, so that a run which finds all in its cache need not decode them.
type Digests []byte

// Add notes an encoded fact.
func (d *Digests) Add(object string, fact []byte) {
	*d = fmt.Appendf(*d, "\n%s %.12x", object, sha256.Sum256(fact))
}

func (d Digests) of(object string) (all string) {
	key := []byte("\n" + object + " ")
	for _, rest, found := bytes.Cut(d, key); found; _, rest, found = bytes.Cut(rest, key) {
		digest, _, _ := bytes.Cut(rest, key[:1])
		all += string(digest)
	}
	return all
}
