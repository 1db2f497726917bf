package moduleview_test

import (
	"slices"
	"testing"

	"github.com/pgxlint/pgxlint/internal/moduleview"
)

const save, load moduleview.Signature = 1, 2

var (
	repo  = moduleview.Holder{Type: "port.Repo"}
	field = moduleview.Holder{Type: "port.Repo", Place: "app.Service.repo"}
	param = moduleview.Holder{Type: "port.Repo", Place: "app.New 0"}

	port  = moduleview.Interface{Name: "port.Repo", Signatures: []moduleview.Signature{save, load}}
	plain = moduleview.Interface{Name: "port.Repo", Signatures: port.Signatures, Plain: true}
)

func implementation(name string, via ...string) moduleview.Type {
	return moduleview.Type{Name: "db." + name, Mock: name == "Mock", Methods: []moduleview.Method{
		{Name: "Save", Signature: save, Via: via, Func: moduleview.Object{Package: "db", Name: name + ".Save"}},
		{Name: "Load", Signature: load, Via: via, Func: moduleview.Object{Package: "db", Name: name + ".Load"}},
	}}
}

// types has two real implementations, and three that must not be taken for one.
func types() *moduleview.Survey {
	half := implementation("Half")
	half.Methods = half.Methods[:1]
	return &moduleview.Survey{Package: "db", Types: []moduleview.Type{
		implementation("Postgres"), implementation("Memory"), implementation("Mock"), implementation("Embedder", "Postgres"), half,
	}}
}

func put(typeName string, in moduleview.Holder) moduleview.Flow {
	return moduleview.Flow{From: moduleview.Holder{Type: typeName}, To: in}
}

func TestTargets(t *testing.T) {
	type flows = []moduleview.Flow
	for name, test := range map[string]struct {
		survey     moduleview.Survey
		want       []string
		incomplete bool
	}{
		"a holder has what reaches it, and no more": {
			survey: moduleview.Survey{Flows: flows{put("db.Postgres", param), {From: param, To: field}, put("db.Memory", repo)}},
			want:   []string{"db Postgres.Save"},
		},
		"flows may form a cycle": {
			survey: moduleview.Survey{Flows: flows{put("db.Postgres", param), put("db.Memory", field), {From: param, To: field}, {From: field, To: param}}},
			want:   []string{"db Memory.Save", "db Postgres.Save"},
		},
		"an unfilled holder has what is put in its interface": {
			survey: moduleview.Survey{Flows: flows{put("db.Memory", repo)}},
			want:   []string{"db Memory.Save"},
		},
		"an unfilled interface has its implementers": {want: []string{"db Memory.Save", "db Postgres.Save"}},
		"a plain interface has none":                 {survey: moduleview.Survey{Interfaces: []moduleview.Interface{plain}}, incomplete: true},
		"a mock fills nothing": {
			survey: moduleview.Survey{Flows: flows{put("db.Mock", field), put("db.Postgres", repo)}},
			want:   []string{"db Postgres.Save"},
		},
		"what a program wires is no mock, and is not known": {
			survey:     moduleview.Survey{Package: "app", Program: true, Flows: flows{put("db.Mock", field), put("db.Postgres", repo)}},
			incomplete: true,
		},
		"an assertion may give any implementer": {
			survey: moduleview.Survey{Asserted: []string{repo.Type}, Flows: flows{put("db.Memory", repo)}},
			want:   []string{"db Memory.Save", "db Postgres.Save"},
		},
		"a library's type is known by its name": {
			survey: moduleview.Survey{Flows: flows{put("example.com/lib.v2.Client", field)}},
			want:   []string{"example.com/lib.v2 Client.Save"},
		},
		"unread code may fill an interface": {
			survey: moduleview.Survey{Partial: true, Flows: flows{put("db.Postgres", repo)}},
			want:   []string{"db Postgres.Save"}, incomplete: true,
		},
		"ill-typed code may fill any holder of an interface that it names": {
			survey: moduleview.Survey{Open: []string{repo.Type}, Flows: flows{put("db.Postgres", field)}},
			want:   []string{"db Postgres.Save"}, incomplete: true,
		},
	} {
		t.Run(name, func(t *testing.T) {
			if test.survey.Interfaces == nil {
				test.survey.Interfaces = []moduleview.Interface{port}
			}
			targets := moduleview.New("", nil, []*moduleview.Survey{types(), &test.survey}, nil).Targets(field, "Save")
			var got []string
			for _, method := range targets.Methods {
				got = append(got, method.Func.Package+" "+method.Func.Name)
			}
			if !slices.Equal(got, test.want) || targets.Complete == test.incomplete {
				t.Errorf("got %q, complete %t; want %q, complete %t", got, targets.Complete, test.want, !test.incomplete)
			}
		})
	}
}

func TestATypeWithoutTheMethodLeavesTargetsIncomplete(t *testing.T) {
	wiring := &moduleview.Survey{Flows: []moduleview.Flow{put("db.Half", field), put("db.Postgres", field)}}
	if targets := moduleview.New("", nil, []*moduleview.Survey{types(), wiring}, nil).Targets(field, "Load"); targets.Complete || len(targets.Methods) != 1 {
		t.Errorf("got %+v, want one method of several", targets)
	}
}
