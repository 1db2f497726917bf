package hosts_test

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// An edit is one change in the editor, with the findings that must follow.
type edit struct {
	Name   string
	Save   map[string]string
	Buffer string   // empty to leave it
	Want   []string // as edits.lua words them
}

func (m *module) editorFollowsImplementation() {
	m.t.Helper()
	const (
		port      = "// Carts is the port.\n"
		halfTyped = "func Half(ctx context.Context, conn *pgx.Conn) {\n\ttx, _ := conn.Begin(ctx)\n\ttx.\n}\n"
	)
	text := m.read(useCase)
	opened := m.withSteps("./checkout")
	if !strings.Contains(strings.Join(opened, ""), "\n"+implementation+":") {
		m.t.Fatalf("no step lies in the implementation: %q", opened)
	}
	m.replace(useCase, port, strings.Repeat("\n", strings.Count(halfTyped, "\n"))+port)
	lower := m.withSteps("./checkout")
	m.write(useCase, text)
	above, _, _ := strings.Cut(text, acceptance)
	tangle := fmt.Sprintf("%d: %s", 1+strings.Count(above, "\n"), notAnalysed)

	edits := []edit{
		{Name: "opened", Want: opened},
		{Name: "half typed", Buffer: strings.Replace(text, port, halfTyped+port, 1), Want: lower},
		{Name: "not accepted", Buffer: strings.Replace(text, acceptance, "", 1), Want: append(slices.Clip(opened), tangle)},
	}
	m.eachVersion(func(name string, _ []finding) {
		// gopls has findings for the first of these texts in its cache, and the second lets it be typed again.
		saved, want := map[string]string{implementation: m.read(implementation)}, m.withSteps("./checkout")
		edits = append(edits, edit{Name: name, Save: saved, Buffer: text, Want: want}, edit{Name: name + ", and a comment", Buffer: text + "\n// Typed.\n", Want: want})
	})

	original := m.read(implementation)
	m.edit(useCase, edits...)
	m.write(implementation, original)
	m.edit(useCase, edit{Name: "restarted", Want: opened})
}

// editorFollowsBaseline has the file change under a running server, as a pull does.
func (m *module) editorFollowsBaseline() {
	m.t.Helper()
	text, few, before := m.read(useCase), m.read("known.txt"), m.withSteps("./checkout")
	m.record("txleak")
	more, after := m.read("known.txt"), m.withSteps("./checkout")
	if slices.Equal(after, before) {
		m.t.Fatalf("both baselines leave %q", before)
	}
	m.write("known.txt", few)
	m.edit(useCase,
		edit{Name: "opened", Want: before},
		edit{Name: "accepted", Save: map[string]string{"known.txt": more}, Buffer: text + "\n// Typed.\n", Want: after},
		edit{Name: "accepted, in a text that gopls has seen", Buffer: text, Want: after})
}

// withSteps returns the command's findings in a package, each with its steps.
func (m *module) withSteps(pkg string) (want []string) {
	m.t.Helper()
	var findings []struct {
		finding
		Steps []finding
	}
	m.lintInto(&findings, pkg)
	for _, f := range findings {
		lines := []string{fmt.Sprintf("%d: %s", f.Line, f.Message)}
		for _, step := range f.Steps {
			lines = append(lines, fmt.Sprintf("%s:%d:%d: %s", step.File, step.Line, step.Column, step.Message))
		}
		want = append(want, strings.Join(lines, "\n"))
	}
	return want
}

func (m *module) edit(file string, edits ...edit) {
	m.t.Helper()
	script, err := filepath.Abs("testdata/edits.lua")
	m.check(err)
	encoded, err := json.Marshal(edits)
	m.check(err)
	m.write("edits.json", string(encoded))
	m.run(0, "nvim", "--headless", "--clean", "-l", script, m.dir, file, "edits.json")
}
