package main

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"os"
	"path/filepath"

	"github.com/pgxlint/pgxlint/internal/atomicfile"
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
	finder := &hostview.Finder{Read: u.readShared}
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

// readShared reads a module once for a run of go vet. Each unit has a directory in the run's own, which go vet removes.
func (u *unit) readShared(root string) (*driver.Snapshot, error) {
	path := u.beside(filepath.Join("..", fmt.Sprintf("pgxvet.%x", cache.Hash(root))))
	snapshot := new(driver.Snapshot)
	if data, err := os.ReadFile(path); err == nil && gob.NewDecoder(bytes.NewReader(data)).Decode(snapshot) == nil {
		return snapshot, nil
	}
	snapshot, err := hostview.WithSettings(root)
	var data bytes.Buffer
	if err == nil && u.isInWorkDir() && gob.NewEncoder(&data).Encode(snapshot) == nil {
		_ = atomicfile.Write(path, data.Bytes()) // or else the next unit reads the module again
	}
	return snapshot, err
}

// isInWorkDir tells the go command from another build system, whose directories may outlive a run.
func (u *unit) isInWorkDir() bool {
	matches, _ := filepath.Match("go-build*", filepath.Base(u.beside("..")))
	return matches
}
