package mergebase

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// A repository is the top of a working tree, or any directory in it for a command that takes no paths.
// Only plumbing is run there, which neither refreshes the index nor heeds the user's taste in diffs.
type repository string

// located are the variables by which git tells a hook where the repository is. They hold only in the hook's own directory.
var located = []string{"GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_PREFIX"}

// A refusal is the first line that git wrote as it failed; it may be empty.
type refusal string

func (r refusal) Error() string { return "git: " + string(r) }

func (r repository) git(ctx context.Context, input string, args ...string) ([]byte, error) {
	cmd := exec.CommandContext(ctx, "git", args...)
	cmd.Dir, cmd.Stdin = string(r), strings.NewReader(input)
	cmd.Env = append(slices.DeleteFunc(cmd.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains(located, name)
	}), "GIT_OPTIONAL_LOCKS=0")
	out, err := cmd.Output()
	if failed, ok := errors.AsType[*exec.ExitError](err); ok {
		line, _, _ := strings.Cut(string(failed.Stderr), "\n")
		return nil, refusal(strings.TrimPrefix(line, "fatal: "))
	} else if err != nil {
		return nil, fmt.Errorf("cannot run git: %w", err)
	}
	return out, nil
}

// ask returns an answer of one line.
func (r repository) ask(ctx context.Context, args ...string) (string, error) {
	out, err := r.git(ctx, "", args...)
	return strings.TrimSuffix(string(out), "\n"), err
}

// list returns the fields of an answer under -z.
func (r repository) list(ctx context.Context, args ...string) ([]string, error) {
	out, err := r.git(ctx, "", args...)
	return strings.FieldsFunc(string(out), func(c rune) bool { return c == 0 }), err
}

func (r repository) path(name string) string { return filepath.Join(string(r), name) }

// The modes of what is no regular file.
const (
	absent    = "000000"
	symlink   = "120000"
	submodule = "160000"
)

// A change is a path at which the working tree may differ from a commit.
type change struct {
	path         string
	mode, object string // in the commit
	renamed      string // its path in the working tree, if that is another
}

// changes also has the files that were merely touched since the index was written.
func (r repository) changes(ctx context.Context, commit string) (all []change, _ error) {
	fields, err := r.list(ctx, "diff-index", "--raw", "-z", "--find-renames", "--ignore-submodules=none", commit, "--")
	for len(fields) > 1 {
		var c change
		var newMode, newObject, status string
		if _, err := fmt.Sscanf(fields[0], ":%s %s %s %s %s", &c.mode, &newMode, &c.object, &newObject, &status); err != nil {
			return nil, fmt.Errorf("git diff-index: %w", err)
		}
		if c.path, fields = r.path(fields[1]), fields[2:]; status[0] == 'R' && len(fields) > 0 {
			c.renamed, fields = r.path(fields[0]), fields[1:]
		}
		all = append(all, c)
	}
	return all, err
}

// links returns the symbolic links that git tracks.
func (r repository) links(ctx context.Context) (paths []string, _ error) {
	entries, err := r.list(ctx, "ls-files", "-z", "--stage")
	for _, entry := range entries {
		if _, name, _ := strings.Cut(entry, "\t"); strings.HasPrefix(entry, symlink) {
			paths = append(paths, r.path(name))
		}
	}
	return paths, err
}

// contents returns those of the changes' objects, in order. None is nil.
func (r repository) contents(ctx context.Context, changes []change) ([][]byte, error) {
	var objects strings.Builder
	for _, c := range changes {
		objects.WriteString(c.object + "\n")
	}
	out, err := r.git(ctx, objects.String(), "cat-file", "--batch=%(objectsize)", "--buffer")
	if err != nil {
		return nil, err
	}
	contents, answer := make([][]byte, len(changes)), bufio.NewReader(bytes.NewReader(out))
	for i, c := range changes {
		var size int
		if _, err = fmt.Fscanf(answer, "%d\n", &size); err == nil {
			contents[i] = make([]byte, size+1) // a newline follows
			_, err = io.ReadFull(answer, contents[i])
		}
		if err != nil {
			return nil, fmt.Errorf("git does not have the earlier %s", c.path)
		}
		contents[i] = contents[i][:size]
	}
	return contents, nil
}
