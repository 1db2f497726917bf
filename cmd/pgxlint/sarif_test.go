package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/xeipuuv/gojsonschema"
)

// validSARIF checks the last output against the schema of SARIF 2.1.0.
func validSARIF(ts *testscript.TestScript, _ bool, _ []string) {
	schema, err := sarifSchema()
	ts.Check(err)
	result, err := schema.Validate(gojsonschema.NewStringLoader(ts.ReadFile("stdout")))
	ts.Check(err)
	if !result.Valid() {
		ts.Fatalf("not SARIF: %v", result.Errors())
	}
}

// sarifSchema reads go-sarif's copy of the schema. Its own Validate judges a log as
// it would write it again, which drops unknown keys and fills in missing ones.
var sarifSchema = sync.OnceValues(func() (*gojsonschema.Schema, error) {
	dir, err := exec.Command("go", "list", "-f={{.Dir}}", "github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif").Output()
	if err != nil {
		return nil, err
	}
	source, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(dir)), "schema.go"))
	if err != nil {
		return nil, err
	}
	parts := strings.Split(string(source), "`")
	if len(parts) != 3 {
		return nil, errors.New("go-sarif's schema.go is no longer one raw string")
	}
	return gojsonschema.NewSchema(gojsonschema.NewStringLoader(parts[1]))
})
