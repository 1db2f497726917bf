package tried

import "testing"

func TestBadDSN(t *testing.T) {
	if _, err := Config("://"); err == nil {
		t.Fatal("no error")
	}
}
