package driver

import (
	"errors"

	"github.com/pgxlint/pgxlint/analyzers"
	"github.com/pgxlint/pgxlint/internal/driver/cache"
	"github.com/pgxlint/pgxlint/internal/finding"
	"github.com/pgxlint/pgxlint/internal/moduleview"
	"github.com/pgxlint/pgxlint/internal/project"
)

// A verdict is what the second stage, the rules, says of a package.
type verdict struct {
	Checkout project.Checkout // in which it was made

	Findings  []finding.Finding
	Failures  []Problem
	Resources []finding.Resource

	// It holds for as long as the facts are the same, and the module view gives the same answers.
	Reads     []read
	Questions []moduleview.Question
	Answers   string
	Reliance  *moduleview.Reliance // may show that it holds under another schema too

	err error
}

// reports reports whether the run is to give a unit's findings.
func (r *run) reports(u *unit) bool { return u.Root && !u.Quiet && !r.factsOnly }

// judge returns a unit's verdict. A package's test variant has all its files, and so speaks for it.
func (r *run) judge(u *unit) *verdict {
	o := u.outcome()
	if !r.reports(u) || o.err != nil || u.testVariant != nil && u.testVariant.outcome().err == nil {
		return new(verdict)
	}
	cached, _, key := lookUp[verdict](r, u, cache.Hash("verdict", o.key, r.suite.key))
	if o.suiteRun == nil && cached != nil && cached.moveTo(r.checkout) && r.renew(u, key, cached) {
		return cached
	}
	v := &verdict{Checkout: r.checkout}
	if v.err = r.applyRules(u, v); errors.Is(v.err, errPostponed) {
		_, _ = r.moduleOf(u) // the rules meet its error
		v.err = r.applyRules(u, v)
	}
	if v.err == nil && o.key != "" && v.Answers != unanswered {
		cache.Store(r.cache, key, v)
	}
	return v
}

// renew reports whether a cached verdict holds. If it does under other answers, it stores those.
func (r *run) renew(u *unit, key cache.Key, v *verdict) (holds bool) {
	answers := r.answers(u, v.Questions)
	if answers == v.Answers {
		return true
	}
	if module, _ := r.moduleOf(u); module != nil {
		_ = guard(func() error { holds = module.Upholds(v.Reliance, v.Questions); return nil }) // the rules meet a panic again, and report it
	}
	if holds {
		v.Answers = answers
		cache.Store(r.cache, key, v)
	}
	return holds
}

// unanswered stands for the answers of a module view that could not be had.
const unanswered = "unanswered"

func (r *run) answers(u *unit, questions []moduleview.Question) string {
	if len(questions) == 0 {
		return ""
	}
	switch module, err := r.moduleOf(u); {
	case err != nil:
		return unanswered
	case module != nil:
		return module.Answers(questions)
	}
	return ""
}

// applyRules goes on from the first stage if that was in this run, and else checks the package again.
func (r *run) applyRules(u *unit, v *verdict) (err error) {
	o := u.outcome()
	s := o.suiteRun
	apply := func() error {
		if err := s.apply(r.suite.reporters); !errors.Is(s.view.Err(), errPostponed) {
			return err
		}
		return errPostponed
	}
	if o.suiteRun = nil; s != nil {
		err = r.onCore(urgency{stage: finishing}, apply)
	} else {
		err = r.withTypes(u, func(c *checked) error {
			s = r.newSuiteRun(u, c)
			return apply()
		})
	}
	if err != nil {
		return err
	}
	for _, a := range r.suite.reporters {
		for _, d := range s.actions[a].diagnostics {
			v.add(r.fset, a.Name, d)
		}
		if resources, ok := s.actions[a].result.([]analyzers.Resource); ok {
			v.count(r.fset, resources)
		}
	}
	v.Reads, v.Questions, v.Reliance = s.reads(), s.view.Questions(), s.view.Reliance()
	v.Answers = r.answers(u, v.Questions)
	return nil
}
