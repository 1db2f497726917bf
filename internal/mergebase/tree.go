package mergebase

import (
	"bytes"
	"context"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pgxlint/pgxlint/internal/project"
	"github.com/pgxlint/pgxlint/internal/sql/migration"
)

// A Tree is the files of the merge base.
type Tree struct {
	project.Overlay

	renamed   map[string]string // a file's path in the working tree, by its path here
	respelled map[string]bool   // the files that the run knows by another name
}

// Tree reads the files that differ. They are also known by the symbolic links through which some files were reached.
func (b *Base) Tree(ctx context.Context, reached []string) (*Tree, error) {
	t := &Tree{Overlay: project.Overlay{}, renamed: map[string]string{}, respelled: map[string]bool{}}
	if err := t.read(ctx, b.top, b.Commit); err != nil {
		return nil, err
	}
	t.followModules()
	links, err := b.top.links(ctx)
	for _, link := range links {
		if target, err := filepath.EvalSymlinks(link); err == nil && !project.Within(target, link) {
			t.alias(link, target)
		}
	}
	for spelled, dir := range b.spellings(reached) {
		for _, file := range t.alias(spelled, dir) {
			t.respelled[file] = true
		}
	}
	return t, err
}

// read adds what a commit has in place of a repository's working tree.
func (t *Tree) read(ctx context.Context, r repository, commit string) error {
	changes, err := r.changes(ctx, commit)
	if err != nil {
		return err
	}
	untracked, err := r.list(ctx, "ls-files", "-z", "--others", "--exclude-standard")
	if err != nil {
		return err
	}
	for _, name := range untracked {
		if !slices.ContainsFunc(strings.Split(name, "/"), holdsDependencies) {
			t.hideCode(r.path(name))
		}
	}
	var files []change
	for _, c := range changes {
		if c.renamed != "" {
			t.hide(c.renamed)
			t.renamed[c.path] = c.renamed
		}
		switch {
		case c.mode == submodule && project.Nearest(c.path, ".git") == c.path && t.read(ctx, repository(c.path), c.object) == nil:
		case c.mode == symlink && isLinkTo(ctx, r, c):
		case c.mode == absent || c.mode == submodule || c.mode == symlink: // what cannot be had is missing, which hides no finding
			t.hide(c.path)
		default:
			files = append(files, c)
		}
	}
	contents, err := r.contents(ctx, files)
	for i, content := range contents {
		if now, err := os.ReadFile(files[i].path); err == nil && bytes.Equal(withLF(now), withLF(content)) {
			delete(t.Overlay, files[i].path)
		} else {
			t.Overlay[files[i].path] = content
		}
	}
	return err
}

// isLinkTo reports whether a symbolic link was merely touched.
func isLinkTo(ctx context.Context, r repository, c change) bool {
	now, _ := os.Readlink(c.path)
	before, err := r.contents(ctx, []change{c})
	return err == nil && string(before[0]) == filepath.ToSlash(now)
}

// withLF undoes core.autocrlf.
func withLF(content []byte) []byte { return bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n")) }

// holdsDependencies recognises what a CI job puts in the checkout. The go command refuses an overlay in its module cache.
func holdsDependencies(dir string) bool { return project.IsForeign(dir) && dir != "testdata" }

// hide takes out a file, or the code in a directory.
func (t *Tree) hide(path string) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		t.hideCode(path + string(filepath.Separator)) // through a link too
	} else {
		t.Overlay[path] = nil
	}
}

// hideCode takes out the files at or below a path whose presence changes findings. There may be any number of others.
func (t *Tree) hideCode(root string) {
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch name := filepath.Base(path); {
		case err != nil: // the analysis cannot read it either
		case entry.IsDir() && name == ".git":
			return fs.SkipDir
		case !entry.IsDir() && (filepath.Ext(name) == ".go" || name == "go.mod" || migration.IsInput(name)):
			t.Overlay[path] = nil
		}
		return nil
	})
}

// followModules moves the files of a module that has moved to its present directory: the go command needs a real one to run in.
func (t *Tree) followModules() {
	moves := project.Overlay{}
	for before, now := range t.renamed {
		if filepath.Base(before) == "go.mod" && filepath.Base(now) == "go.mod" {
			moves[before] = nil
		}
	}
	if len(moves) == 0 {
		return
	}
	moved, renamed := project.Overlay{}, maps.Clone(t.renamed)
	for path, content := range t.Overlay {
		root := t.Nearest(filepath.Dir(path), "go.mod")
		manifest := filepath.Join(root, "go.mod")
		if _, hasMoved := moves[manifest]; hasMoved && content != nil {
			to := filepath.Join(filepath.Dir(t.renamed[manifest]), project.Relative(root, path))
			if moves[path], moved[to] = nil, content; t.renamed[path] != "" {
				renamed[to] = t.renamed[path]
			}
		}
	}
	maps.Copy(t.Overlay, moves)
	maps.Copy(t.Overlay, moved)
	t.renamed = renamed
}

// alias repeats under another name the files at or below a path, and returns them.
func (t *Tree) alias(name, path string) (files []string) {
	for file := range t.Overlay {
		if strings.HasPrefix(file, path) && project.Within(path, file) {
			files = append(files, file)
		}
	}
	respell := func(file string) string { return filepath.Join(name, project.Relative(path, file)) }
	for _, file := range files {
		if _, differs := t.Overlay[respell(file)]; !differs {
			t.Overlay[respell(file)] = t.Overlay[file]
		}
		if t.renamed[file] != "" {
			t.renamed[respell(file)] = respell(t.renamed[file])
		}
	}
	return files
}

// spellings returns the other names by which the working directory and some files lead into the repository, each with git's.
// An overlay goes by names, so under one that it lacks the merge base would seem to have today's findings.
func (b *Base) spellings(files []string) map[string]string {
	dirs := map[string]bool{}
	for _, file := range files {
		for _, dir := range project.Upward(filepath.Dir(file)) {
			dirs[dir] = true
		}
	}
	top, _ := os.Stat(string(b.top))
	spellings := map[string]string{b.dir: b.below}
	for dir := range dirs {
		info, _ := os.Stat(dir)
		_, notLink := os.Readlink(dir)
		if os.SameFile(info, top) {
			spellings[dir] = string(b.top)
		} else if target, err := filepath.EvalSymlinks(dir); err == nil && notLink == nil && project.Within(string(b.top), target) {
			spellings[dir] = target
		}
	}
	maps.DeleteFunc(spellings, func(spelled, dir string) bool { return spelled == dir })
	return spellings
}
