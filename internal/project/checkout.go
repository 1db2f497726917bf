package project

import (
	"cmp"
	"path/filepath"
	"strings"
)

// A Checkout is the top directory of some code, which may lie anywhere without meaning anything else.
type Checkout string

// CheckoutOf returns the repository that holds dir, or else its [Root].
func CheckoutOf(dir string) Checkout { return Checkout(cmp.Or(Nearest(dir, ".git"), Root(dir))) }

// Portable returns a name for a path that is the same in every copy of the checkout.
func (c Checkout) Portable(path string) string { return c.Move(path, "\x00") }

// Move returns the path's twin in another copy. One outside the checkout stays.
func (c Checkout) Move(path string, to Checkout) string {
	if rest, ok := strings.CutPrefix(path, string(c)); ok && (rest == "" || rest[0] == filepath.Separator) {
		return string(to) + rest
	}
	return path
}
