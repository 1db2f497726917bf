package hosts_test

import (
	"bytes"
	"os"
	"slices"
	"strings"
)

const (
	useCase        = "checkout/checkout.go"
	implementation = "carts/carts.go"

	acceptance  = " //pgxlint:ignore notanalysed it ends the transaction last"
	notAnalysed = "not analysed: this function has more distinct paths than pgxlint follows; to accept that, write //pgxlint:ignore notanalysed and a reason on this line"
)

// versions of the implementation follow one another with no change that the use case's own package could see.
var versions = []struct {
	name     string
	from     func(original string) string
	leakLine int
	farPlace string
}{
	{"as written", func(text string) string { return text }, 20, "(see carts/carts.go:14)"},
	{"a line lower", func(text string) string { return "\n" + text }, 20, "(see carts/carts.go:15)"},
	{"with its methods swapped", swapMethods, 29, "(see carts/carts.go:14)"},
}

var swapMethods = strings.NewReplacer(") Add(", ") Drop(", ") Drop(", ") Add(", ") Load(", ") Peek(", ") Peek(", ") Load(").Replace

func (m *module) addPorts() { m.check(os.CopyFS(m.dir, os.DirFS("testdata/ports"))) }

// eachVersion writes each version of the implementation, and checks that the command sees it through the port.
func (m *module) eachVersion(use func(name string, want []finding)) {
	m.t.Helper()
	original := m.read(implementation)
	for _, v := range versions {
		m.write(implementation, v.from(original))
		want := m.lint("./checkout")
		leaks := slices.DeleteFunc(slices.Clone(want), func(f finding) bool { return f.Rule != "txleak" })
		if len(leaks) != 1 || leaks[0].Line != v.leakLine || !strings.Contains(leaks[0].Message, v.farPlace) {
			m.t.Fatalf("with the implementation %s, the command gives %v; want a leak on line %d %s", v.name, leaks, v.leakLine, v.farPlace)
		}
		use(v.name, want)
	}
	m.write(implementation, original)
}

// followsImplementation runs a host on the use case alone: cold, and then with a cache that a change must not outlive.
func (m *module) followsImplementation(host string, run func() []finding) {
	m.t.Helper()
	m.eachVersion(func(name string, want []finding) {
		got := run()
		m.expect(host+", with the implementation "+name+",", got, want)
		if len(got) != len(want) {
			m.t.Errorf("%s gives %d reports for %d findings", host, len(got), len(want))
		}
	})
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
