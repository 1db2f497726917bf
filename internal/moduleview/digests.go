package moduleview

import (
	"crypto/sha256"
	"fmt"
	"reflect"
	"strings"
)

// Digests tell whether each of a package's facts has changed. They are
// lines of text, so that a run which finds all in its cache need not decode them.
type Digests []byte

// FactName names an object's fact of some type. The object is "" for the package itself.
func FactName(object string, factType reflect.Type) string { return object + factType.String() }

// Add notes an encoded fact.
func (d *Digests) Add(name string, fact []byte) {
	*d = fmt.Appendf(*d, "%s %.12x\n", name, sha256.Sum256(fact))
}

// ByName returns them by [FactName].
func (d Digests) ByName() map[string]string {
	all := map[string]string{}
	for line := range strings.Lines(string(d)) {
		name, digest, _ := strings.Cut(line, " ")
		all[name] += digest // two types may print alike
	}
	return all
}
