package main

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pgxlint/pgxlint/internal/config"
	"github.com/pgxlint/pgxlint/internal/project"
)

// printVersion answers -V=full. go vet keys its cache on the answer, so it covers
// the settings files in and above the project as well as the executable. It covers
// the project too: a module that another replaces is analysed there as a mere dependency.
func printVersion(string) error {
	executable, err := os.Executable()
	if err != nil {
		return err
	}
	program, err := os.ReadFile(executable)
	if err != nil {
		return err
	}
	dir, err := os.Getwd()
	if err != nil {
		return err
	}
	root := project.Root(dir)
	sum := sha256.Sum256(fmt.Appendln(program, root, os.Getenv("GOWORK"), allSettings(root)))
	fmt.Printf("pgxvet version devel buildID=%x\n", sum)
	os.Exit(0)
	return nil
}

// allSettings describes the settings that any package below root may get.
// An error in them is part of the description: the analysis will report it.
func allSettings(root string) string {
	var all strings.Builder
	describe := func(dir string) {
		settings, err := config.Find(dir)
		fmt.Fprintln(&all, settings.Digest(), err)
	}
	describe(root)
	_ = fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil: // go cannot read it either
		case entry.IsDir() && path != "." && (entry.Name()[0] == '.' || entry.Name() == "node_modules"):
			return fs.SkipDir
		case slices.Contains(config.FileNames, entry.Name()):
			describe(filepath.Join(root, filepath.Dir(path)))
		}
		return nil
	})
	return all.String()
}
