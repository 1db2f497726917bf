package moduleview

import "go/token"

// A CallID names a call, and stays the same when its line moves.
type CallID uint64

// A Call is one that the steps of a finding may lead through.
type Call struct {
	ID             CallID
	At             token.Position
	Caller, Callee string
	Dynamic        bool // the callee is an interface's method
}

// Call returns the call with an ID; the zero value if no package of the module has it.
func (m *Module) Call(id CallID) Call {
	if call := m.calls()[id]; call != nil {
		return *call
	}
	return Call{}
}

func indexCalls(surveys []*Survey) map[CallID]*Call {
	calls := map[CallID]*Call{}
	for _, s := range surveys {
		for i := range s.Calls {
			calls[s.Calls[i].ID] = &s.Calls[i]
		}
	}
	return calls
}
