package moduleview_test

import (
	"errors"
	"go/token"
	"maps"
	"reflect"
	"slices"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/pgxlint/pgxlint/internal/moduleview"
)

// digests stands in for the facts of the objects of package db.
type digests map[string]string

func (d digests) Fact(of moduleview.Object, _ analysis.Fact) bool { return d[of.Name] != "" }

type fact struct{}

func (*fact) AFact() {}

// edited returns a small module, after an edit.
func edited(edit func(*moduleview.Survey, digests)) *moduleview.Module {
	facts, app := digests{"Open": "1", "OpenOther": "1"}, &moduleview.Survey{
		Package: "app", Program: true, Flows: []moduleview.Flow{put("db.Postgres", field)},
		Calls: []moduleview.Call{{ID: 7, Callee: "Exec", At: token.Position{Line: 3, Offset: 30}}, {ID: 8}},
	}
	if edit != nil {
		edit(app, facts)
	}
	db := types()
	db.Package = "db"
	for _, name := range slices.Sorted(maps.Keys(facts)) {
		db.Digests.Add(moduleview.FactName(name, reflect.TypeFor[*fact]()), []byte(facts[name]))
	}
	return moduleview.New("", nil, []*moduleview.Survey{db, app}, facts)
}

// answered puts one question of each kind, and counts those that have an answer.
func answered(view *moduleview.View) (n int) {
	for _, has := range []bool{
		view.Targets(field, "Save").Complete, view.Fact(moduleview.Object{Package: "db", Name: "Open"}, new(fact)),
		view.Call(7).Callee == "Exec", slices.Equal(view.Programs(), []string{"app"}),
	} {
		if has {
			n++
		}
	}
	return n
}

func TestAViewFindsItsModuleOnceAndOnlyWhenAsked(t *testing.T) {
	finds, told := 0, 0
	view := moduleview.NewView(func() (*moduleview.Module, error) {
		finds++
		module := edited(nil)
		module.Asked = func(moduleview.Question) { told++ }
		return module, nil
	})
	if view.Err() != nil || view.Questions() != nil || finds != 0 {
		t.Fatalf("with no question: error %v, questions %v, %d finds", view.Err(), view.Questions(), finds)
	}
	if answers := answered(view) + answered(view); answers != 8 || finds != 1 || told != 4 || len(view.Questions()) != 4 {
		t.Errorf("4 questions twice gave %d answers, %d finds, %d calls of Asked and the questions %v", answers, finds, told, view.Questions())
	}
}

func TestAViewWithoutAModuleKnowsNothing(t *testing.T) {
	for _, failure := range []error{nil, errors.New("no go command")} {
		view := moduleview.NewView(func() (*moduleview.Module, error) { return nil, failure })
		if answers := answered(view); answers != 0 || !errors.Is(view.Err(), failure) {
			t.Errorf("got %d answers and the error %v, want none and %v", answers, view.Err(), failure)
		}
	}
}

func TestAnswersChangeWithWhatWasAskedAlone(t *testing.T) {
	before := edited(nil)
	view := moduleview.NewView(func() (*moduleview.Module, error) { return before, nil })
	answered(view)
	for name, test := range map[string]struct {
		edit    func(*moduleview.Survey, digests)
		changes bool
	}{
		"the wiring":        {func(s *moduleview.Survey, _ digests) { s.Flows[0] = put("db.Memory", field) }, true},
		"other wiring":      {func(s *moduleview.Survey, _ digests) { s.Flows = append(s.Flows, put("db.Memory", param)) }, false},
		"the facts":         {func(_ *moduleview.Survey, facts digests) { facts["Open"] = "2" }, true},
		"other facts":       {func(_ *moduleview.Survey, facts digests) { facts["OpenOther"] = "2" }, false},
		"the call's line":   {func(s *moduleview.Survey, _ digests) { s.Calls[0].At.Line++ }, true},
		"the call's offset": {func(s *moduleview.Survey, _ digests) { s.Calls[0].At.Offset++ }, false},
		"another call":      {func(s *moduleview.Survey, _ digests) { s.Calls[1].At.Line++ }, false},
		"the programs":      {func(s *moduleview.Survey, _ digests) { s.Program = false }, true},
	} {
		if changed := edited(test.edit).Answers(view.Questions()) != before.Answers(view.Questions()); changed != test.changes {
			t.Errorf("editing %s: the answers changed is %t", name, changed)
		}
	}
}
