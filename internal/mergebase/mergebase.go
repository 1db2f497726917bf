// Package mergebase tells the findings that a branch adds from those that it started with.
//
// The merge base is not checked out. It is the working tree under an overlay of the files that differ, so
// what git ignores, such as generated code or a go.work, serves both, and the cache has every package that is the same.
package mergebase

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
)

// A Base is the commit at which HEAD left a revision.
type Base struct {
	Commit string

	top        repository
	dir, below string // the working directory as the user spells it, and as git does
}

// Find returns the merge base of HEAD and a revision, in the repository around dir.
func Find(ctx context.Context, dir, revision string) (*Base, error) {
	place, err := repository(dir).ask(ctx, "rev-parse", "--is-shallow-repository", "--show-toplevel", "--show-prefix")
	if err != nil {
		return nil, err
	}
	shallow, place, _ := strings.Cut(place, "\n")
	top, prefix, _ := strings.Cut(place, "\n")
	b := &Base{top: repository(filepath.Clean(top)), dir: dir, below: filepath.Join(top, prefix)}

	// rev-parse also answers for "^main", with a ^ in front.
	other, err := b.top.ask(ctx, "rev-parse", "--verify", "--quiet", "--end-of-options", revision+"^{commit}")
	switch isShallow := shallow == "true"; {
	case err != nil && isShallow:
		return nil, errors.New("this shallow clone has no such revision; fetch it with its history (in GitHub Actions, fetch-depth: 0)")
	case err != nil || strings.HasPrefix(other, "^"):
		return nil, errors.New("git knows no such commit; check the name, or fetch it")
	}
	switch b.Commit, err = b.top.ask(ctx, "merge-base", "HEAD", other); {
	case err == nil:
		return b, nil
	case !errors.Is(err, refusal("")): // it says nothing if there is no merge base
		return nil, fmt.Errorf("finding the merge base: %w", err)
	case shallow == "true":
		return nil, errors.New("this shallow clone lacks the merge base; run git fetch --unshallow (in GitHub Actions, set fetch-depth: 0)")
	}
	return nil, errors.New("it has no history in common with HEAD")
}
