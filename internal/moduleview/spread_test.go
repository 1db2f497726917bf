package moduleview_test

import (
	"slices"
	"testing"

	"github.com/pgxlint/pgxlint/internal/moduleview"
)

func TestProvenance(t *testing.T) {
	type (
		flows      = []moduleview.TextFlow
		provenance = moduleview.Provenance
	)
	const constant, escaped, tested = moduleview.ConstantText, moduleview.EscapedText, moduleview.TestedText
	a, b, c := moduleview.NamedPlace("a"), moduleview.NamedPlace("b"), moduleview.NamedPlace("c")
	read, failed := moduleview.NamedPlace("read").Tagged(moduleview.RequestRead), a.Tagged(moduleview.Untested)
	sent := provenance{Request: moduleview.CallID(read)}
	flow := func(from, to moduleview.TextPlace) moduleview.TextFlow {
		return moduleview.TextFlow{From: from, To: to}
	}
	for name, test := range map[string]struct {
		flows flows
		want  provenance // of c
	}{
		"never filled":         {flows{flow(a, c)}, provenance{Unknown: true}},
		"constant":             {flows{flow(a, c), flow(constant, a)}, provenance{}},
		"escaped":              {flows{flow(escaped, a), flow(constant, a), flow(a, c)}, provenance{Escaped: true}},
		"round a loop":         {flows{flow(a, b), flow(b, a), flow(b, c), flow(read, a)}, sent},
		"tested":               {flows{flow(read, a), flow(tested, a), flow(a, c)}, provenance{}},
		"its one test failed":  {flows{flow(read, a), flow(tested, a), flow(failed, c)}, sent},
		"tested elsewhere too": {flows{flow(read, a), flow(tested, a), flow(tested, a), flow(failed, c)}, provenance{}},
		"under a key":          {flows{flow(b, read), flow(read, c)}, sent},
		"under a tested key":   {flows{flow(b, read), flow(tested, b), flow(read, c)}, provenance{}},
	} {
		if got := moduleview.New("", nil, []*moduleview.Survey{{Texts: test.flows}}, nil).Provenance(c); got != test.want {
			t.Errorf("%s: got %+v, want %+v", name, got, test.want)
		}
	}
}

func TestTextGoesToTheWiredImplementation(t *testing.T) {
	port := moduleview.TextPort{Holder: field, Method: "Save", Slot: 1}
	read, param := moduleview.NamedPlace("read").Tagged(moduleview.RequestRead), moduleview.NamedPlace("param")
	module := moduleview.New("", nil, []*moduleview.Survey{types(), {
		Flows: []moduleview.Flow{put("db.Postgres", field)}, TextPorts: []moduleview.TextPort{port},
		Texts: []moduleview.TextFlow{{From: read, To: param, Via: 1}, {From: param, To: port.Place(), Via: 2}},
	}}, nil)
	for method, want := range map[string][]moduleview.CallID{"Postgres.Save": {2, 1}, "Memory.Save": nil} {
		if got := module.Way(moduleview.Object{Package: "db", Name: method}.Place(1)); !slices.Equal(got, want) {
			t.Errorf("%s: got the way %v, want %v", method, got, want)
		}
	}
}
