package plugin

import (
	"strings"
	"testing"
)

func TestTagsBelongToGolangciLint(t *testing.T) {
	_, err := newLinter(map[string][]string{"tags": {"integration"}})
	if err == nil || !strings.Contains(err.Error(), "move tags to run.build-tags") {
		t.Errorf("got %v, want the advice to move the tags", err)
	}
	if _, err := newLinter(map[string][]string{"tags": {}, "disable": {"txleak"}}); err != nil {
		t.Errorf("with no tags: %v", err)
	}
}
