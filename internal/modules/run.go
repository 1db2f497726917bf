package modules

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/pgxlint/pgxlint/internal/driver"
	"github.com/pgxlint/pgxlint/internal/driver/load"
)

// Run analyses the modules, with the overlay in place of some files. A module that does not
// load is a problem in the result, unless the working directory's is the only one. Progress may be nil.
// If none has a package, the error comes with a result that holds the files that were left out.
func (p *Plan) Run(ctx context.Context, overlay map[string][]byte, progress func(done, total int)) (*driver.Result, error) {
	results, errs := p.runAll(ctx, overlay, progress)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	empty := 0
	for i, t := range p.targets {
		result, err := results[i], errs[i]
		if none, ok := errors.AsType[*load.EmptyError](err); ok && t.isFound() {
			empty++
			result, err = &driver.Result{LeftOut: none.LeftOut}, nil
		}
		switch {
		case err != nil && len(p.targets) == 1 && t.Dir == p.dir:
			return nil, err
		case err != nil:
			result = &driver.Result{Problems: []driver.Problem{p.problem(t, "not analysed", err)}}
		default:
			p.present(t, result)
		}
		results[i] = result
	}
	merged := driver.Merge(results...)
	if empty > 0 && empty == len(p.targets) {
		return merged, fmt.Errorf("found no Go packages in %s or below it that these build tags select", p.dir)
	}
	return merged, nil
}

// loadsAtOnce bounds the go commands at work, and the lists of packages that wait in memory.
const loadsAtOnce = 4

// runAll returns a result or an error for each target. Loading is mostly a wait for the go command, so it
// overlaps. The analyses take turns, since each uses every core, and leaves the dependencies in the cache for the next.
func (p *Plan) runAll(ctx context.Context, overlay map[string][]byte, progress func(done, total int)) ([]*driver.Result, []error) {
	results, errs := make([]*driver.Result, len(p.targets)), make([]error, len(p.targets))
	counter, turn := counter{report: progress}, new(sync.Mutex)
	var runs errgroup.Group
	runs.SetLimit(min(loadsAtOnce, runtime.GOMAXPROCS(0)))
	for i, t := range p.targets {
		t.config.Overlay, t.config.Progress, t.config.Turn = overlay, counter.next(), turn
		runs.Go(func() error {
			results[i], errs[i] = p.runOne(ctx, t)
			return nil
		})
	}
	_ = runs.Wait()
	return results, errs
}

// runOne tries a member of a workspace alone if need be: one bad go.mod stops the go command for them all.
func (p *Plan) runOne(ctx context.Context, t target) (*driver.Result, error) {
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
