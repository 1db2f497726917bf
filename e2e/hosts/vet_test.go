package hosts_test

import (
	"bytes"
	"encoding/json"
	"path/filepath"
	"regexp"
	"strconv"
	"testing"
)

func TestVetAgreesOnTestdata(t *testing.T) {
	t.Parallel()
	m, pgxvet := copyOf(t, "testdata"), filepath.Join(bin, "pgxvet")
	standalone, _ := m.run(0, pgxvet, "-json", "./...")
	m.expect("pgxvet", m.vetFindings(standalone), m.lint("./..."))

	m.write(".pgxlint.yml", "enable: [all]")
	stdout, stderr := m.run(0, "go", "vet", "-vettool="+pgxvet, "-json", "./...")
	m.expect("go vet", m.vetFindings(append(stdout, stderr...)), m.lint("./..."))
}

func TestVetFollowsImplementation(t *testing.T) {
	t.Parallel()
	pgxvet := filepath.Join(bin, "pgxvet")
	for host, c := range map[string]struct {
		command  []string
		findings int // the exit code
	}{
		"go vet": {[]string{"go", "vet", "-vettool=" + pgxvet}, 1},
		"pgxvet": {[]string{pgxvet}, 3},
	} {
		m := copyOf(t, "example")
		m.addPorts()
		program, args := c.command[0], c.command[1:]
		want := m.lint("./checkout")
		if _, text := m.run(c.findings, program, append(args, "./checkout")...); bytes.Count(text, []byte("\n")) != len(want) {
			t.Errorf("%s does not give a line for each of %d findings:\n%s", host, len(want), text)
		}
		m.followsImplementation(host, func() []finding {
			stdout, stderr := m.run(0, program, append(args, "-json", "./checkout")...)
			return m.vetFindings(append(stdout, stderr...))
		})
		m.eachDeclaration(func(settings string) {
			stdout, stderr := m.run(0, program, append(args, "-json", callerPackage)...)
			m.expect(host+" with "+settings, m.vetFindings(append(stdout, stderr...)), m.lint(callerPackage))
		})
		m.rejectsBrokenCode(1, program, append(args, "./checkout")...)
	}
}

var position = regexp.MustCompile(`^(.*):(\d+):(\d+)$`)

// vetFindings reads a stream of objects that map packages to analyzers to diagnostics.
func (m *module) vetFindings(output []byte) []finding {
	m.t.Helper()
	var findings []finding
	for stream := json.NewDecoder(bytes.NewReader(output)); stream.More(); {
		var packages map[string]map[string][]struct{ Posn, Message string }
		m.check(stream.Decode(&packages))
		for _, rules := range packages {
			for rule, diagnostics := range rules {
				for _, d := range diagnostics {
					at := position.FindStringSubmatch(d.Posn)
					file, err := filepath.Rel(m.dir, at[1])
					m.check(err)
					line, _ := strconv.Atoi(at[2])
					column, _ := strconv.Atoi(at[3])
					findings = append(findings, finding{filepath.ToSlash(file), line, column, rule, d.Message})
				}
			}
		}
	}
	return findings
}
