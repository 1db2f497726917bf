package moduleview

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/pgxlint/pgxlint/internal/project"
)

// A Question is one thing that was asked of a view. Its topic says which of the other fields count.
type Question struct {
	Topic  Topic
	Holder Holder
	Name   string
	Object Object
	ID     uint64
}

// Move makes it a question about another copy of the code.
func (q *Question) Move(from, to project.Checkout) {
	if q.Topic == ofSchema {
		selection := selectionOf(q.Name)
		for i, path := range selection.Paths {
			selection.Paths[i] = from.Move(path, to)
		}
		q.Name = keyOf(selection)
	}
}

// A Topic is a kind of question.
type Topic uint8

const (
	ofPrograms Topic = iota
	ofTargets        // of the method Name of Holder
	ofFacts          // of the package of Object, by their [FactName]
	ofCall           // with that ID
	ofText           // in the place ID
	ofHabit          // Name
	ofFile           // Object
	ofSchema         // under the selection Name
	ofStatements
	ofDeclaration // Name
	ofLinking     // of the package Name
)

// Answers returns a digest of the answers to some questions. What was concluded from them holds while that stays the same.
// It does not depend on where the module lies.
func (m *Module) Answers(questions []Question) string {
	sum := sha256.New()
	if m.failure != nil && len(questions) > 0 {
		fmt.Fprintln(sum, m.failure)
	}
	for _, q := range questions {
		answer := m.answers.of(q, m.digestAnswer)
		sum.Write(answer[:])
	}
	return string(sum.Sum(nil))
}

func (m *Module) digestAnswer(q Question) [sha256.Size]byte {
	sum := sha256.New()
	switch q.Topic {
	case ofPrograms:
		fmt.Fprintln(sum, m.programs)
	case ofLinking:
		fmt.Fprintln(sum, m.linking()[q.Name])
	case ofTargets:
		fmt.Fprintln(sum, m.Targets(q.Holder, q.Name))
	case ofFacts:
		fmt.Fprintln(sum, m.indexed.of(q.Object.Package, m.indexDigests)[q.Object.Name])
	case ofCall:
		call := m.Call(CallID(q.ID))
		call.At.Filename = project.Relative(m.root, call.At.Filename)
		fmt.Fprintln(sum, call)
	case ofText:
		fmt.Fprintln(sum, m.Provenance(TextPlace(q.ID)), m.Way(TextPlace(q.ID)))
	case ofHabit:
		fmt.Fprintln(sum, slices.Contains(m.habits, q.Name))
	case ofFile:
		file, ok := m.File(q.Object)
		fmt.Fprintln(sum, project.Relative(m.root, file.Path), file.Text, ok)
	case ofSchema:
		fmt.Fprintln(sum, m.Database(selectionOf(q.Name)).digest())
	case ofStatements:
		fmt.Fprintln(sum, m.statementsDigest())
	case ofDeclaration:
		fault, packages := m.Declared(q.Name)
		fmt.Fprintln(sum, fault, packages)
	}
	return [sha256.Size]byte(sum.Sum(nil))
}

func (m *Module) indexDigests(pkg string) map[string]string { return m.digests[pkg].ByName() }
