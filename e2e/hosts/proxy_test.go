package hosts_test

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"golang.org/x/mod/modfile"
	gomodule "golang.org/x/mod/module"
	"golang.org/x/mod/zip"
)

// publish puts the tagged module in a proxy of its own. It returns the module's path, and an environment in which the go command
// finds it there and its dependencies among the user's downloads. The module cache is a new one, since a version must never change.
func publish(t *testing.T) (path string, env []string) {
	t.Helper()
	source, proxy := &module{t: t, dir: tagged()}, &module{t: t, dir: t.TempDir()}
	source.run(0, "go", "mod", "download")
	manifest := source.read("go.mod")
	path = modfile.ModulePath([]byte(manifest))
	escaped, err := gomodule.EscapePath(path)
	source.check(err)

	var zipped bytes.Buffer
	source.check(zip.CreateFromDir(&zipped, gomodule.Version{Path: path, Version: tag}, source.dir))
	versions := escaped + "/@v/"
	proxy.check(os.MkdirAll(filepath.Join(proxy.dir, versions), 0o700))
	proxy.write(versions+"list", tag+"\n")
	proxy.write(versions+tag+".info", `{"Version": "`+tag+`"}`)
	proxy.write(versions+tag+".mod", manifest)
	proxy.write(versions+tag+".zip", zipped.String())

	// The module itself is compiled again under its version, and needs no optimising.
	return path, append(asReleased("-modcacherw", "-pgo=off", "'-gcflags="+path+"/...=-N -l -dwarf=false'"),
		"GOPROXY=file://"+proxy.dir+",file://"+source.goEnv("GOMODCACHE")+"/cache/download",
		"GOMODCACHE="+t.TempDir(), "GOSUMDB=off", "GONOPROXY=none")
}

func TestPublishedModule(t *testing.T) {
	t.Parallel()
	path, env := publish(t)
	m := copyOf(t, "example")
	want := m.lint()
	// install runs go commands in a new module, and checks the pgxlint that they leave in its directory.
	install := func(t *testing.T, commands ...[]string) {
		t.Helper()
		installer, service := &module{t: t, dir: t.TempDir()}, &module{t: t, dir: m.dir}
		installer.env = append(slices.Clip(env), "GOBIN="+installer.dir)
		installer.write("go.mod", "module tools\n")
		for _, args := range commands {
			installer.run(0, "go", args...)
		}
		pgxlint := filepath.Join(installer.dir, "pgxlint")
		service.expectVersion(pgxlint)
		service.expect("the installed pgxlint", service.findingsOf(pgxlint), want)
	}

	t.Run("go install", func(t *testing.T) {
		install(t, []string{"install", path + "/cmd/...@" + tag})
	})
	t.Run("go get -tool", func(t *testing.T) {
		// "go tool" builds the same, but takes no flags, and so would compile every package again.
		install(t, []string{"get", "-tool", path + "/cmd/pgxlint@" + tag}, []string{"install", "tool"})
	})
	t.Run("the action, under a newer Go", func(t *testing.T) {
		j := newJob(t)
		j.env = append(j.env, env...)
		j.pretendGo("go1.999.0")
		j.expectFailure(nil, "Run pgxlint", "::warning title=pgxlint::pgxlint "+tag)
		if built, _ := j.run(0, "go", "version", "-m", filepath.Join(j.path[0], "pgxlint")); !bytes.Contains(built, []byte(path+"\t"+tag+"\th1:")) {
			t.Errorf("it was not built from the module:\n%s", built)
		}
	})
}
