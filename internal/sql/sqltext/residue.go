package sqltext

import (
	"slices"
	"strings"
)

// A Residue is what statements leave in force once they have run. Residues combine as a set.
type Residue uint8

// The residues.
const (
	InSession     Residue = 1 << iota // a setting, lock, subscription, cursor or temporary table
	InTransaction                     // a lock or a snapshot that lasts until the transaction ends
	Unread                            // the text is not known, so it may leave either
)

// Has reports whether any of the residues is in the set.
func (r Residue) Has(residues Residue) bool { return r&residues != 0 }

// ResidueOf returns what sql leaves in force.
func ResidueOf(sql string) Residue {
	var residue Residue
	for _, s := range split(sql) {
		residue |= s.residue()
	}
	return residue
}

// ResidueOfStart is [ResidueOf] for a text that may break off, or be a format.
func ResidueOfStart(sql string) Residue {
	if statements := split(sql); len(statements) == 0 || statements[0].command().kind != word {
		return Unread
	}
	// A setting whose last argument is cut off may be the session's.
	return ResidueOf(sql + strings.Repeat(" 0, false)", max(strings.Count(sql, "(")-strings.Count(sql, ")"), 0)))
}

func (s statement) residue() Residue {
	var residue Residue
	command := s.command()
	if slices.ContainsFunc(s.effects(), func(e effect) bool { return !e.undoes && e.state != LocalSetting }) || command.is("set") && len(s) == 1 ||
		command.is("declare", "prepare", "load") || command.is("create", "select") && s.isTemporary() {
		residue |= InSession
	}
	if command.is("lock") || s.locksRows() || s.has("pg_export_snapshot",
		"pg_advisory_xact_lock", "pg_advisory_xact_lock_shared", "pg_try_advisory_xact_lock", "pg_try_advisory_xact_lock_shared") {
		residue |= InTransaction
	}
	if command.is("do", "call", "execute") {
		residue |= Unread
	}
	return residue
}

func (s statement) isTemporary() bool {
	for i, t := range s {
		if t.is("pg_temp") || t.is("temp", "temporary") && s.at(i-1).is("create", "replace", "global", "local", "into") {
			return true
		}
	}
	return false
}

func (s statement) locksRows() bool {
	for i, t := range s {
		if t.is("for") && s.at(i+1).is("update", "share", "no", "key") {
			return true
		}
	}
	return false
}
