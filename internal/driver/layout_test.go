package driver_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/pgxlint/pgxlint/analyzers"
	"github.com/pgxlint/pgxlint/internal/driver"
	"github.com/pgxlint/pgxlint/internal/scratch"
)

func TestWorkspace(t *testing.T) {
	p := newProject(t, "go.work", "go 1.26\n\nuse (\n\t./app\n\t./lib\n)\n",
		"app/go.mod", "module example.com/app\n\ngo 1.26\n", appFile, app, "lib/go.mod", nestedMod, libFile, risky)
	p.remove("go.mod")
	p.cfg.Patterns = []string{"./app/..."}
	p.expect(inApp)
	p.Write(libFile, harmless)
	p.expect()
}

// A dependency that imports pgx lies inside the horizon, wherever its files are.
func TestDependencyThatChanges(t *testing.T) {
	withPgx := strings.NewReplacer("package lib\n", "package lib\nimport _ \"github.com/jackc/pgx/v5\"\n")
	for name, file := range map[string]string{"replaced": libFile, "vendored": "vendor/example.com/testdata/lib/lib.go"} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t, appFile, app, "lib/go.mod", nestedMod, libFile, withPgx.Replace(risky))
			p.Write("go.mod", p.Read("go.mod")+"require example.com/testdata/lib v0.0.0\nreplace example.com/testdata/lib => ./lib\n")
			if name == "vendored" {
				vendor := exec.CommandContext(t.Context(), "go", "mod", "vendor")
				vendor.Dir = p.Dir
				must(t, vendor.Run())
			}
			p.expect(inApp)
			p.Write(file, withPgx.Replace(harmless))
			p.expect()
		})
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	for name, save := range map[string]*strings.Replacer{
		"CRLF":            strings.NewReplacer("\n", "\r\n"),
		"byte-order mark": strings.NewReplacer("package", "\ufeffpackage"),
		"line directive":  strings.NewReplacer("\n\nfunc", "\n//line other.y:100:7\nfunc"),
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t, appFile, save.Replace(app), libFile, save.Replace(risky))
			p.expect(inApp, inLib)
			p.Write("app/more.go", "package app\n\nimport _ \"errors\"\n") // a new import: now lib is outlined
			p.expect(inApp, inLib)
		})
	}
}

func TestUnusualPaths(t *testing.T) {
	p := newProject(t, "мой сервис/go.mod", plainMod, "мой сервис/"+appFile, app, "мой сервис/shared.txt", risky, "мой сервис/lib/doc.go", "package lib\n")
	must(t, os.Symlink(filepath.Join("..", "shared.txt"), filepath.Join(p.Dir, "мой сервис", libFile)))
	must(t, os.Symlink("мой сервис", filepath.Join(p.Dir, "a link")))
	for _, dir := range []string{"мой сервис", "a link"} {
		p.cfg.Dir = filepath.Join(p.Dir, dir)
		p.expect(dir+"/"+inApp, dir+"/"+inLib)
	}
	p.Write("мой сервис/shared.txt", harmless)
	p.expect()
}

func TestOverlay(t *testing.T) {
	p := newProject(t, appFile, app, libFile, harmless)
	p.expect()
	path := filepath.Join(p.Dir, libFile)
	p.cfg.Overlay = map[string][]byte{path: []byte(risky)}
	p.expect(inApp, inLib)
	equal(t, "content", string(p.run().Contents[path]), risky)
	p.cfg.Overlay = map[string][]byte{filepath.Join(p.Dir, "lib", "new.go"): []byte("package lib\nimport \"os\"\nfunc f() { panic(os.Args) }\n")}
	p.expect("lib/new.go:3:12")
	p.cfg.Overlay = nil
	p.expect()
}

func TestRootOutsideTheUsersModules(t *testing.T) {
	p := newProject(t)
	p.cfg.Patterns, p.cfg.Tests = []string{"errors", "unsafe"}, false
	if result := p.run(); len(result.Findings) == 0 || len(result.Problems) > 0 {
		t.Errorf("errors.As panics, but got %+v", result)
	}
}

// No edge leads to unsafe, so a package that waited for its facts could hold the core that it needs.
func TestUnsafeAmongTheRoots(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	p := newProject(t, "z/z.go", "package z\n\nimport \"unsafe\"\n\nvar Size = unsafe.Sizeof(0)\n")
	suite, err := analyzers.New(analyzers.Settings{}, analyzers.Host{})
	must(t, err)
	p.cfg.Patterns, p.cfg.Analyzers, p.cfg.Tests = []string{"unsafe", "internal/unsafeheader", "./..."}, suite, false
	p.expect()
}

func TestCgoWithoutACompiler(t *testing.T) {
	t.Setenv("CGO_ENABLED", "1")
	t.Setenv("CC", "no-such-compiler")
	p := newProject(t, appFile, app, libFile, `package lib

// #include <stdlib.h>
import "C"
import "unsafe"

func Do() {
	name := C.CString("HOME")
	defer C.free(unsafe.Pointer(name))
	var size C.size_t = 1
	if n, err := C.atoi(name); err != nil || C.abs(n) == C.RAND_MAX || size == 0 { panic(n) }
}
`)
	p.expect(inApp, "lib/lib.go:11:81")
}

const cgoStructures = `package lib

// #include <stdlib.h>
// typedef struct { int x; double y; } point;
// point *origin;
// static point *make(void) { return 0; }
// #define NAME "n"
// #define ORIGIN (origin)
import "C"

type Point = C.point

func Do() {
	C.origin = (*C.point)(C.malloc(C.sizeof_point))
	if p, err := C.make(); err != nil || p == C.ORIGIN || C.make().y > 0.5 { panic(C.NAME + "") }
}
`

func TestCgoStructures(t *testing.T) {
	if _, err := exec.LookPath("cc"); err != nil {
		t.Skip("no C compiler")
	}
	t.Setenv("CGO_ENABLED", "1")
	p := newProject(t, appFile, app, libFile, cgoStructures)
	p.expect(inApp, "lib/lib.go:15:75")
}

// chain writes packages that each call the one before; the first panics.
func chain(write func(name, content string), length int) {
	write("p0/p.go", risky)
	for i := 1; i < length; i++ {
		write(fmt.Sprintf("p%d/p.go", i), fmt.Sprintf("package lib\nimport prev \"example.com/testdata/p%d\"\nfunc Do() { prev.Do() }\n", i-1))
	}
}

func TestTwoThousandPackages(t *testing.T) {
	p := newProject(t)
	chain(p.Write, 2000)
	equal(t, "findings", len(p.run().Findings), 2000)
	p.Write("p1000/p.go", harmless)
	equal(t, "findings after an edit", len(p.run().Findings), 1000)
}

func BenchmarkChainOfPackages(b *testing.B) {
	for _, length := range []int{200, 2000} {
		b.Run(strconv.Itoa(length), func(b *testing.B) {
			b.Setenv("PGXLINT_CACHE", "off")
			b.ReportAllocs()
			m := scratch.New(b)
			chain(m.Write, length)
			cfg := driver.Config{Dir: m.Dir, Patterns: []string{"./..."}, Analyzers: allRules()}
			for b.Loop() {
				if result, err := driver.Run(b.Context(), cfg); err != nil || len(result.Problems) > 0 {
					b.Fatal(result, err)
				}
			}
		})
	}
}
