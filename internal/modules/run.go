package modules

import (
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/pgxlint/pgxlint/internal/driver"
	"github.com/pgxlint/pgxlint/internal/driver/load"
	"github.com/pgxlint/pgxlint/internal/project"
)

// Run analyses the modules, with the overlay in place of some files. A module that does not
// load is a problem in the result, unless the working directory's is the only one. Progress may be nil.
// If none has a package, the error comes with a result that holds the files that were left out.
// They take turns, since each uses every core, and leaves the dependencies in the cache for the next.
func (p *Plan) Run(ctx context.Context, overlay map[string][]byte, progress func(done, total int)) (*driver.Result, error) {
	var results []*driver.Result
	counter, empty := counter{report: progress}, 0
	for _, t := range p.targets {
		t.config.Overlay, t.config.Progress = overlay, counter.next()
		result, err := p.load(ctx, t)
		if none, ok := errors.AsType[*load.EmptyError](err); ok && t.isFound() {
			empty++
			result, err = &driver.Result{LeftOut: none.LeftOut}, nil
		}
		switch {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case err != nil && len(p.targets) == 1 && t.Dir == p.dir:
			return nil, err
		case err != nil:
			result = &driver.Result{Problems: []driver.Problem{p.problem(t, "not analysed", err)}}
		default:
			p.present(t, result)
		}
		results = append(results, result)
	}
	merged := driver.Merge(results...)
	if empty > 0 && empty == len(p.targets) {
		return merged, fmt.Errorf("found no Go packages in %s or below it that these build tags select", p.dir)
	}
	return merged, nil
}

// load tries a member of a workspace alone if need be: one bad go.mod stops the go command for them all.
func (p *Plan) load(ctx context.Context, t target) (*driver.Result, error) {
	if t.Err != nil {
		return nil, t.Err
	}
	result, err := driver.Run(ctx, t.config)
	if _, empty := errors.AsType[*load.EmptyError](err); err == nil || empty || !t.isFound() || t.config.NoWorkspace {
		return result, err
	}
	t.config.NoWorkspace = true
	alone, again := driver.Run(ctx, t.config)
	if again != nil {
		return nil, err
	}
	alone.Problems = append(alone.Problems, p.problem(t, "analysed without its workspace", err))
	return alone, nil
}

// problem places a module's problem at the top of its go.mod.
func (p *Plan) problem(t target, effect string, cause error) driver.Problem {
	problem := driver.Problem{Where: project.Relative(p.dir, t.Dir), Cause: fmt.Sprintf("%s: %v", effect, cause)}
	if _, err := os.Stat(t.Manifest()); err == nil {
		problem.Where, problem.File, problem.Line = project.Relative(p.dir, t.Manifest()), t.Manifest(), 1
	}
	return problem
}

// present makes a module's result part of the whole run's.
func (p *Plan) present(t target, result *driver.Result) {
	result.LeftOut = slices.DeleteFunc(result.LeftOut, func(c load.Constrained) bool { return t.settings.Silences(c.File) })
	for i := range result.Problems {
		problem := &result.Problems[i]
		problem.Where, problem.Cause = p.rebase(t, problem.Where), p.rebase(t, problem.Cause)
	}
}

var goFile = regexp.MustCompile(`[^\s("]+\.go:`)

// rebase lets the places in a message start at the working directory, and not at the module.
// A package that two modules fail on then has one problem.
func (p *Plan) rebase(t target, message string) string {
	return goFile.ReplaceAllStringFunc(message, func(place string) string {
		path := project.Absolute(t.Dir, strings.TrimSuffix(place, ":"))
		if _, err := os.Stat(path); err != nil || !project.Within(p.dir, path) {
			return place
		}
		return project.Relative(p.dir, path) + ":"
	})
}
