package hosts_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const (
	useCase        = "checkout/checkout.go"
	implementation = "carts/carts.go"

	acceptance  = " //pgxlint:ignore notanalysed it ends the transaction last"
	notAnalysed = "not analysed: this function has more distinct paths than pgxlint follows; to accept that, write //pgxlint:ignore notanalysed and a reason on this line"
)

// swapMethods moves each finding of the use case to another line, with no change that its own package could see.
var swapMethods = strings.NewReplacer(") Add(", ") Drop(", ") Drop(", ") Add(", ") Load(", ") Peek(", ") Peek(", ") Load(").Replace

func (m *module) addPorts() { m.check(os.CopyFS(m.dir, os.DirFS("testdata/ports"))) }

// inUseCase returns the command's findings there, of which there must be some.
func (m *module) inUseCase() []finding {
	m.t.Helper()
	found := slices.DeleteFunc(m.lint(), func(f finding) bool { return f.File != useCase })
	if len(found) == 0 {
		m.t.Fatal("the command does not see through the port")
	}
	return found
}

// followsImplementation runs a host on the use case alone: cold, and then with a cache that a change must not outlive.
func (m *module) followsImplementation(host string, run func() []finding) {
	m.t.Helper()
	before := m.inUseCase()
	m.expect(host, run(), before)

	m.write(implementation, swapMethods(m.read(implementation)))
	after := m.inUseCase()
	if slices.ContainsFunc(after, func(f finding) bool { return slices.Contains(before, f) }) {
		m.t.Fatalf("the change leaves some of %v", before)
	}
	m.expect(host+" after a change", run(), after)

	m.replace(useCase, acceptance, "")
	if !slices.ContainsFunc(run(), func(f finding) bool { return f.Message == notAnalysed }) {
		m.t.Errorf("%s is silent on a function that it did not analyse", host)
	}
}

// rejectsBrokenCode expects a host to fail on a package that does not compile, and to say why.
func (m *module) rejectsBrokenCode(code int, program string, args ...string) {
	m.t.Helper()
	m.write("checkout/half.go", "package checkout\n\nvar _ = undeclared\n")
	if stdout, stderr := m.run(code, program, args...); !bytes.Contains(append(stdout, stderr...), []byte("undefined: undeclared")) {
		m.t.Errorf("%s gives:\n%s%s", program, stdout, stderr)
	}
}

// A step is one edit in the editor, with the findings that must follow.
type step struct {
	Name   string
	Save   map[string]string
	Buffer string // empty to leave it
	Want   []string
}

// wanted words findings as steps.lua does, some lines further down.
func wanted(findings []finding, shift int) (want []string) {
	for _, f := range findings {
		want = append(want, fmt.Sprintf("%d: %s", f.Line+shift, f.Message))
	}
	slices.Sort(want)
	return want
}

func (m *module) editorFollowsImplementation() {
	m.t.Helper()
	text, original := m.read(useCase), m.read(implementation)
	m.write(implementation, swapMethods(original))
	swapped := m.inUseCase()
	m.write(implementation, original)
	before := m.inUseCase()

	const port = "// Carts is the port.\n"
	tangle := finding{Line: 1 + strings.Count(text[:strings.Index(text, acceptance)], "\n"), Message: notAnalysed}
	halfTyped := "func Half(ctx context.Context, conn *pgx.Conn) {\n\ttx, _ := conn.Begin(ctx)\n\ttx.\n}\n"
	m.edit(
		step{Name: "opened", Want: wanted(before, 0)},
		step{Name: "half typed", Buffer: strings.Replace(text, port, halfTyped+port, 1), Want: wanted(before, 4)},
		step{Name: "not accepted", Buffer: strings.Replace(text, acceptance, "", 1), Want: wanted(append(before, tangle), 0)},
		// gopls has findings for this very text in its cache.
		step{Name: "saved", Save: map[string]string{implementation: swapMethods(original)}, Buffer: text, Want: wanted(swapped, 0)},
	)
	m.write(implementation, original)
	m.edit(step{Name: "restarted", Want: wanted(before, 0)})
}

func (m *module) edit(steps ...step) {
	m.t.Helper()
	script, err := filepath.Abs("testdata/steps.lua")
	m.check(err)
	encoded, err := json.Marshal(steps)
	m.check(err)
	m.run(0, "nvim", "--headless", "--clean", "-l", script, m.dir, useCase, string(encoded))
}
