package cache

import (
	"bytes"
	"os"
	"strings"
	"testing"
)

func TestIdentifyReadsTheTailOnlyWithoutABuildID(t *testing.T) {
	own, err := os.ReadFile(os.Args[0])
	if err != nil {
		t.Fatal(err)
	}
	for name, program := range map[string][]byte{"with an ID": own, "without": []byte(strings.Repeat("Go\x00\x00redacted", headSize))} {
		rest := bytes.NewReader(program)
		if _, err := identify(rest); err != nil || (rest.Len() == 0) != (name == "without") {
			t.Errorf("%s: %d bytes are left unread; error %v", name, rest.Len(), err)
		}
	}
}
