package hosts_test

import (
	"os"
	"path/filepath"
)

const (
	callerPackage = "./domains"
	callerFile    = "domains/domains.go"
	declaration   = "libraries: [{name: net.LookupHost, does: network}]"
)

// eachDeclaration has a host run before and after a declaration, which changes the facts of a package that it has cached.
func (m *module) eachDeclaration(use func(settings string)) {
	m.t.Helper()
	m.check(os.CopyFS(m.dir, os.DirFS("testdata/libraries")))
	for i, settings := range []string{"libraries: []", declaration} {
		m.write(".pgxlint.yml", settings)
		if got := m.lint(callerPackage); len(got) != 1+2*i {
			m.t.Fatalf("with %s, the command gives %v", settings, got)
		}
		use(settings)
	}
	m.check(os.Remove(filepath.Join(m.dir, ".pgxlint.yml")))
}

func (m *module) editorFollowsDeclarations() {
	m.t.Helper()
	m.eachDeclaration(func(settings string) { m.edit(callerFile, edit{Name: settings, Want: m.withSteps(callerPackage)}) })
}
