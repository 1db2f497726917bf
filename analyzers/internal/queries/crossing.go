package queries

import "slices"

// A Pair is a column with the name of the Go value that goes with it.
type Pair struct {
	Column, Name string
	Index        int  // of the column, if it is read
	Written      bool // and not read or compared
}

// PairsOf returns those of some destinations.
func PairsOf(targets []Target) (pairs []Pair) {
	for _, target := range targets {
		pairs = append(pairs, Pair{Column: target.Column.Name, Name: target.Name, Index: target.Index})
	}
	return pairs
}

// Crossing returns the pairs whose names are one another's columns. A column that has its own name anywhere is in order.
func Crossing(pairs []Pair) []Pair {
	crossed := slices.DeleteFunc(slices.Clone(pairs), func(p Pair) bool {
		return p.Name == "" || p.Column == "" || slices.ContainsFunc(pairs, func(other Pair) bool {
			return Fold(other.Column) == Fold(other.Name) && (other.Column == p.Column || Fold(other.Name) == Fold(p.Name))
		})
	})
	for before := -1; before != len(crossed); {
		before = len(crossed)
		others := slices.Clone(crossed)
		crossed = slices.DeleteFunc(crossed, func(p Pair) bool {
			return !slices.ContainsFunc(others, func(other Pair) bool { return Fold(other.Column) == Fold(p.Name) })
		})
	}
	if len(crossed) == 0 {
		return nil
	}
	return crossed
}

// InOrder returns the targets, or none if they are crossed: that is then the cause of whatever else is wrong with them.
func InOrder(targets []Target) []Target {
	if Crossing(PairsOf(targets)) != nil {
		return nil
	}
	return targets
}
