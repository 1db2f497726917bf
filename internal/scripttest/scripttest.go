// Package scripttest runs the scripts in testdata/script, each in a module that requires the real pgx.
package scripttest

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// A Command is a command for scripts.
type Command = func(ts *testscript.TestScript, negated bool, args []string)

// Run gives the scripts the commands, and also "exit CODE PROGRAM ARGS...", "replace FILE OLD NEW" and "module DIR...".
// $EXAMPLE is the example service, whose go.mod each script starts with.
func Run(t *testing.T, example string, commands map[string]Command, variables ...string) {
	t.Helper()
	example, err := filepath.Abs(example)
	if err != nil {
		t.Fatal(err)
	}
	goCommand(t, example, "mod", "download")
	var goEnv map[string]string
	if err := json.Unmarshal(goCommand(t, example, "env", "-json", "GOCACHE", "GOMODCACHE"), &goEnv); err != nil {
		t.Fatal(err)
	}
	for name, value := range goEnv {
		variables = append(variables, name+"="+value)
	}
	variables = append(variables, "EXAMPLE="+example, "GOPROXY=off", "GOTOOLCHAIN=local", "PGXLINT_CACHE="+t.TempDir())
	// The scripts start hundreds of short processes, which would spend a fifth of their time collecting garbage.
	variables = append(variables, "GOGC=400")

	commands["exit"], commands["replace"], commands["module"] = exit, replace, module
	testscript.Run(t, testscript.Params{
		Dir:                 filepath.Join("testdata", "script"),
		Cmds:                commands,
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, variables...)
			return copyManifests(example, env.WorkDir)
		},
	})
}

func copyManifests(from, to string) error {
	for _, name := range []string{"go.mod", "go.sum"} {
		content, err := os.ReadFile(filepath.Join(from, name))
		if err = errors.Join(err, os.WriteFile(filepath.Join(to, name), content, 0o600)); err != nil {
			return err
		}
	}
	return nil
}

// module makes each directory the module example.com/shop/DIR, which requires pgx.
func module(ts *testscript.TestScript, _ bool, dirs []string) {
	for _, dir := range dirs {
		ts.Check(os.MkdirAll(ts.MkAbs(dir), 0o700))
		ts.Check(copyManifests(ts.Getenv("EXAMPLE"), ts.MkAbs(dir)))
		replace(ts, false, []string{dir + "/go.mod", "example.com/shop", "example.com/shop/" + dir})
	}
}

func goCommand(t *testing.T, dir string, args ...string) []byte {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "go", args...)
	cmd.Dir, cmd.Stderr = dir, t.Output()
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("go %s: %v", strings.Join(args, " "), err)
	}
	return out
}

// exit runs a program, and checks its exit code.
func exit(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	err := ts.Exec(args[1], args[2:]...)
	if failed, ok := errors.AsType[*exec.ExitError](err); ok {
		code, err = failed.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// replace edits a file. The texts may hold the escapes of a Go string.
func replace(ts *testscript.TestScript, _ bool, args []string) {
	unescape := func(text string) string {
		plain, err := strconv.Unquote(`"` + strings.ReplaceAll(text, `"`, `\"`) + `"`)
		ts.Check(err)
		return plain
	}
	content, old := ts.ReadFile(args[0]), unescape(args[1])
	if !strings.Contains(content, old) {
		ts.Fatalf("%s does not contain %q", args[0], old)
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.ReplaceAll(content, old, unescape(args[2]))), 0o600))
}
