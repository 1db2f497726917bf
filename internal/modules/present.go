package modules

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/pgxlint/pgxlint/internal/driver"
	"github.com/pgxlint/pgxlint/internal/driver/load"
	"github.com/pgxlint/pgxlint/internal/finding"
	"github.com/pgxlint/pgxlint/internal/project"
)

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
	result.Resources = slices.DeleteFunc(result.Resources, func(r finding.Resource) bool { return t.settings.Silences(r.Span.File) })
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
