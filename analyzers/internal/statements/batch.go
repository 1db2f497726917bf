package statements

import (
	"cmp"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pgxlint/pgxlint/analyzers/internal/model"
	"github.com/pgxlint/pgxlint/analyzers/internal/origin"
	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// senderOf returns the call that has the statement whose rows a call returns: itself, unless it reads a batch's result.
func (f *finder) senderOf(call *ssa.Call) *ssa.Call {
	read := f.calls.Resolve(call)
	if read.Op.Verb != model.ReadResult {
		return call
	}
	send, ok := origin.Sole(read.Args[0]).(*ssa.Call)
	if !ok {
		return call
	}
	if _, known := f.queuers[send]; !known {
		f.queuers[send] = f.pairResults(send)
	}
	return cmp.Or(f.queuers[send][call], call)
}

// pairResults returns the Queue that each read of a batch's results is for; nil unless one function writes both, in step.
func (f *finder) pairResults(send *ssa.Call) map[*ssa.Call]*ssa.Call {
	sent := f.calls.Resolve(send)
	batch, isLocal := model.Pick(sent.Args, sent.Op.Batch).(*ssa.Alloc)
	if !isLocal || slices.ContainsFunc(*batch.Referrers(), func(use ssa.Instruction) bool {
		call, ok := use.(*ssa.Call)
		return !ok || f.calls.Resolve(call).Op.Verb == 0
	}) {
		return nil
	}
	queues, reads := f.callsOn(batch, model.Queue), f.callsOn(send, model.ReadResult)
	if len(queues) != len(reads) {
		return nil
	}
	pairs := map[*ssa.Call]*ssa.Call{}
	for i, read := range reads {
		isRepeated := ssautil.InLoop(read)
		if len(reads) > 1 && (isRepeated != ssautil.InLoop(queues[i]) || !isRepeated && !ssautil.Dominates(queues[i], send) || i > 0 && !ssautil.Reaches(reads[i-1], read)) {
			return nil
		}
		pairs[read] = queues[i]
	}
	return pairs
}

// callsOn returns the driver's calls with a verb that an object's own function makes on it, in source order.
func (f *finder) callsOn(object ssa.Value, verb model.Verb) (found []*ssa.Call) {
	for call := range ssautil.Instructions[*ssa.Call](object.Parent()) {
		if callee := f.calls.Resolve(call); callee.Op.Verb == verb && origin.Sole(callee.Args[0]) == object {
			found = append(found, call)
		}
	}
	slices.SortFunc(found, func(a, b *ssa.Call) int { return cmp.Compare(a.Pos(), b.Pos()) })
	return found
}
