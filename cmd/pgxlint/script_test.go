package main

import (
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/creack/pty"
	"github.com/rogpeppe/go-internal/testscript"

	"github.com/pgxlint/pgxlint/internal/scripttest"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"pgxlint": main, "in-terminal": inTerminal})
}

func TestScripts(t *testing.T) {
	scripttest.Run(t, "../../example", map[string]scripttest.Command{"valid-sarif": validSARIF, "valid-json": validJSON, "commit": commit},
		"GIT_CONFIG_NOSYSTEM=1", "GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com", "GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com")
}

// inTerminal runs its arguments on a pseudo-terminal, and prints what they show there.
func inTerminal() {
	cmd := exec.Command(os.Args[1], os.Args[2:]...)
	terminal, err := pty.Start(cmd)
	if err != nil {
		panic(err)
	}
	shown, _ := io.ReadAll(terminal) // Linux ends it with an error
	_ = cmd.Wait()
	_, _ = os.Stdout.WriteString(strings.ReplaceAll(string(shown), "\r\n", "\n"))
	os.Exit(cmd.ProcessState.ExitCode())
}

func validJSON(ts *testscript.TestScript, _ bool, _ []string) {
	var array []json.RawMessage
	ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &array))
}

// commit records the whole working tree.
func commit(ts *testscript.TestScript, _ bool, _ []string) {
	ts.Check(ts.Exec("git", "add", "--all"))
	ts.Check(ts.Exec("git", "commit", "--quiet", "--allow-empty", "--message=work"))
}
