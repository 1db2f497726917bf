package moduleview

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"path/filepath"
	"strings"
	"sync"

	"github.com/pgxlint/pgxlint/internal/project"
	"github.com/pgxlint/pgxlint/internal/sql/catalog"
	"github.com/pgxlint/pgxlint/internal/sql/migration"
	"github.com/pgxlint/pgxlint/internal/sql/syntax"
)

// A Statement is one that a package sends.
type Statement struct {
	Call CallID
	Text syntax.Template
	File Object // that is embedded, and has its text
}

// A Database is what a module's files and statements show of its databases, under one setting.
type Database struct {
	Catalog func() (*catalog.Catalog, error)
	Usage   func() *catalog.Usage // of [Module.Statements]

	digest func() string
}

// keyOf makes a selection fit for a [Question].
func keyOf(selection migration.Selection) string {
	if selection.Off {
		return off
	}
	return strings.Join(selection.Paths, "\n")
}

const off = "off"

func selectionOf(key string) migration.Selection {
	if key == "" || key == off {
		return migration.Selection{Off: key == off}
	}
	return migration.Selection{Paths: strings.Split(key, "\n")}
}

// Database reads no file until it is asked for something.
func (m *Module) Database(selection migration.Selection) *Database {
	if known, ok := m.databases.Load(keyOf(selection)); ok {
		return known.(*Database)
	}
	d := new(Database)
	inGo := func() []migration.Source {
		if keyOf(selection) != "" {
			return nil
		}
		return m.goSources()
	}
	d.digest = sync.OnceValue(func() string {
		sources := inGo()
		for i, source := range sources {
			sources[i].Name = project.Relative(m.root, source.Name)
			for j, script := range source.Scripts {
				source.Scripts[j].Start.File = filepath.Base(script.Start.File)
			}
		}
		return fmt.Sprint(m.files.Digest(selection), sources)
	})
	d.Catalog = sync.OnceValues(func() (*catalog.Catalog, error) {
		sources, err := m.files.Sources(selection)
		return catalog.New(append(sources, inGo()...)), err
	})
	d.Usage = sync.OnceValue(func() *catalog.Usage {
		var texts []syntax.Template
		for _, s := range m.Statements() {
			embedded, _ := m.File(s.File)
			texts = append(texts, s.Text+syntax.Template(embedded.Text))
		}
		known, _ := d.Catalog()
		return known.Usage(texts)
	})
	known, _ := m.databases.LoadOrStore(keyOf(selection), d)
	return known.(*Database)
}

// goSources makes one schema of the DDL in each package's strings.
func (m *Module) goSources() (sources []migration.Source) {
	for _, s := range m.surveys {
		if len(s.DDL) > 0 {
			sources = append(sources, migration.FromGo(s.Dir, s.DDL))
		}
	}
	return sources
}

func (m *Module) listStatements() (all []Statement) {
	for _, s := range m.surveys {
		if project.Within(m.root, s.Dir) {
			all = append(all, s.Statements...)
		}
	}
	return all
}

func (m *Module) digestStatements() string {
	sum := sha256.New()
	for _, s := range m.Statements() {
		embedded, _ := m.File(s.File)
		_, _ = sum.Write(append(binary.BigEndian.AppendUint64([]byte(s.Text), uint64(s.Call)), embedded.Text...))
	}
	return string(sum.Sum(nil))
}

// A File is one that a package embeds.
type File struct{ Path, Text string }

// File returns one by its package and its name there.
func (m *Module) File(name Object) (File, bool) {
	dir := m.dirs[name.Package]
	if dir == "" {
		return File{}, false
	}
	path := filepath.Join(dir, name.Name)
	file := m.files.Read(path)
	return File{path, string(file.Content)}, file.Err == nil
}

// Files returns the files and directories, other than packages, that the answers so far were read from.
func (m *Module) Files() []string { return m.files.Paths() }
