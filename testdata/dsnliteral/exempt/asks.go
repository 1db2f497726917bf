package exempt

import "testing"

// To ask whether a test runs does not make a file test code.
func Address() string {
	if testing.Testing() {
		return ""
	}
	return "postgres://user:secret@db.example/shop" // want `with its password`
}
