package goplsbuild

import (
	"strings"
	"testing"
)

func TestPickRelease(t *testing.T) {
	for _, test := range []struct{ wanted, goVersion, release, failure string }{
		{"", "go1.26.8", "v0.23.0", ""},
		{"", "go1.27rc1", "v0.25.0", ""},
		{"", "devel go1.28-abcdef Mon Jan 4", "v0.25.0", ""},
		{"0.23.1", "go1.26.0 X:nodwarf5", "v0.23.1", ""},
		{"v0.30.0", "go1.28.1", "v0.30.0", ""},
		{"", "go1.25.3", "", "gopls v0.23.0 needs go1.26 or newer, and the go on PATH is go1.25.3"},
		{"v0.24.0", "go1.26.8", "", "gopls v0.24.0 needs go1.27"},
		{"latest", "go1.26.8", "", "name a release from v0.23.0 on"},
	} {
		release, err := pickRelease(test.wanted, test.goVersion)
		if release != test.release || err != nil && !strings.Contains(err.Error(), test.failure) {
			t.Errorf("%q with %s: got %q, %v", test.wanted, test.goVersion, release, err)
		}
	}
}
