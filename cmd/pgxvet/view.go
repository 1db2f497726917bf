package main

import (
	"cmp"
	"encoding/gob"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/lockedfile"

	"github.com/pgxlint/pgxlint/internal/driver"
	"github.com/pgxlint/pgxlint/internal/driver/cache"
	"github.com/pgxlint/pgxlint/internal/hostview"
	"github.com/pgxlint/pgxlint/internal/moduleview"
)

// askedFile appears beside a unit's configuration once its analysis has asked for the module view.
const askedFile = "pgxvet.asked"

// module gives the module view to the one package that this process analyses for go vet.
func (u *unit) module() func(dir string) (*moduleview.Module, error) {
	// The go command that runs vet need not be the one on PATH, if there is any.
	if goroot := os.Getenv("GOROOT"); goroot != "" {
		_ = os.Setenv("PATH", filepath.Join(goroot, "bin")+string(os.PathListSeparator)+os.Getenv("PATH")) // or else the view says so
	}
	finder := &hostview.Finder{Tags: buildTags, Libraries: hostview.SettingsLibraries, Read: u.readShared}
	return func(dir string) (*moduleview.Module, error) {
		if u.config.VetxOnly { // nobody reads its findings
			return nil, nil
		}
		if err := os.WriteFile(u.beside(askedFile), nil, 0o600); err != nil {
			return nil, err
		}
		return finder.Module(dir)
	}
}

// buildTags prefers those of go vet, which hands its -tags to the tool.
func buildTags(root string) string {
	return cmp.Or(flag.Lookup("tags").Value.String(), hostview.SettingsTags(root))
}

// readShared reads a module once for a run of go vet. Each unit has a directory in the run's own, which go vet removes.
func (u *unit) readShared(scope hostview.Scope) (*driver.Snapshot, error) {
	if !u.isInWorkDir() {
		return hostview.Read(scope)
	}
	// The units of other cores wait for the lock, or each would read the module too.
	file, err := lockedfile.Edit(u.beside(filepath.Join("..", fmt.Sprintf("pgxvet.%x", cache.Hash(scope.Root)))))
	if err != nil {
		return hostview.Read(scope)
	}
	defer file.Close()
	snapshot := new(driver.Snapshot)
	if gob.NewDecoder(file).Decode(snapshot) == nil {
		return snapshot, nil
	}
	if snapshot, err = hostview.Read(scope); err == nil {
		_ = gob.NewEncoder(io.NewOffsetWriter(file, 0)).Encode(snapshot) // or else the next unit reads the module again
	}
	return snapshot, err
}

// isInWorkDir tells the go command from another build system, whose directories may outlive a run.
func (u *unit) isInWorkDir() bool {
	matches, _ := filepath.Match("go-build*", filepath.Base(u.beside("..")))
	return matches
}
