package sqltext

import (
	"slices"
	"strings"
)

// A State is a sort of effect that belongs to one session.
type State uint8

// What SQL may leave behind in its session, or expect to find there.
const (
	TxControl    State = iota + 1 // opens or ends a transaction or savepoint
	Setting                       // SET, or set_config(…, false)
	LocalSetting                  // SET LOCAL, or set_config(…, true), with nothing after it
	Reset                         // RESET, SET … TO DEFAULT, DISCARD or UNLISTEN
	Subscription                  // LISTEN
	Lock                          // takes or frees a session advisory lock
)

// Session returns the first effect of sql that outlasts it or needs an earlier
// statement of the same session, or 0. The subject is the lower-cased setting,
// keyword or function, never a value; it is "all" for RESET ALL and DISCARD ALL.
func Session(sql string) (state State, subject string) {
	statements := split(sql)
	var effects []effect
	for _, s := range statements {
		effects = append(effects, s.effects()...)
	}

	// Going backwards, an effect is known to be undone by the time it is met.
	var first effect
	var undone []string
	rolledBack := false
	for _, e := range slices.Backward(effects) {
		if e.key == transaction && e.undoes {
			rolledBack = e.subject == "rollback" || e.subject == "abort"
		}
		switch {
		case rolledBack && e.state != TxControl && e.state != Lock:
		case e.undoes:
			undone = append(undone, e.key)
		case e.state == LocalSetting, slices.Contains(undone, e.key):
		case e.state == Setting && slices.ContainsFunc(undone, func(reset string) bool { return Resets(reset, e.key) }):
		default:
			first = e
		}
	}
	if len(effects) > 0 && standAlone(statements, effects) {
		first = effects[0]
	}
	return first.state, first.subject
}

// Resets reports whether a Reset with one subject undoes a Setting with another. RESET ALL leaves the user as it is.
func Resets(reset, setting string) bool {
	switch setting {
	case "role", sessionUser:
		return reset == setting || reset == sessionUser
	}
	return reset == setting || reset == "all"
}

// standAlone reports whether effects that leave nothing behind are all that the
// statements do, so that they are meant for the session's other statements.
func standAlone(statements []statement, effects []effect) bool {
	for _, e := range effects {
		if !e.undoes && e.state != LocalSetting {
			return false
		}
	}
	for _, s := range statements {
		own := s.effects()
		if len(own) == 0 || own[0].state == LocalSetting && s.command().is("select", "with") && s.has("from") {
			return false
		}
	}
	return true
}

type effect struct {
	state   State
	subject string
	key     string // shared with the effect that undoes it
	undoes  bool
}

const (
	transaction = "begin;" // the key of its start and its end
	sessionUser = "session_authorization"
)

func (s statement) effects() []effect {
	command := s.command()
	keyword := command.unquoted()
	switch {
	case command.is("begin"), command.is("start") && s.at(1).is("transaction"):
		return []effect{{state: TxControl, subject: keyword, key: transaction}}
	case command.is("commit", "rollback") && s.at(1).is("prepared"):
		return nil
	case command.is("savepoint", "release"), command.is("rollback") && s.has("to"):
		return []effect{{state: TxControl, subject: keyword, key: "savepoint;", undoes: true}}
	case command.is("commit", "end", "rollback", "abort") && s.has("chain") && !s.has("no"): // it begins the next
		return []effect{{state: TxControl, subject: keyword, key: transaction}}
	case command.is("commit", "end", "rollback", "abort"), command.is("prepare") && s.at(1).is("transaction"):
		return []effect{{state: TxControl, subject: keyword, key: transaction, undoes: true}}
	case command.is("listen"):
		return []effect{{state: Subscription, subject: keyword, key: "listen;"}}
	case command.is("unlisten"):
		return []effect{{state: Reset, subject: keyword, key: "listen;", undoes: true}}
	case s.at(1).is("cluster") && s.at(2).is("setting"): // CockroachDB's, which is global
		return nil
	case command.is("reset", "discard") && len(s) > 1:
		return setting(Reset, s[1:].settingName())
	case command.is("set") && len(s) > 1:
		return s[1:].set()
	case command.is("select", "with", "values", "insert", "update", "delete"):
		return s.calls()
	}
	return nil
}

// setting returns no effect for the modes of a transaction, which end with it however they are set.
func setting(state State, name string) []effect {
	switch name {
	case "transaction", "constraints", "transaction_isolation", "transaction_read_only", "transaction_deferrable":
		return nil
	}
	return []effect{{state: state, subject: name, key: name, undoes: state == Reset}}
}

// set returns the effect of the words after SET.
func (s statement) set() []effect {
	state := Setting
	switch last := s[len(s)-1]; {
	case s[0].is("local"):
		state = LocalSetting
	case last.is("default"), last.is("none") && s.has("role"), last.is("local") && s.has("zone"):
		state = Reset
	}
	if s[0].is("local", "session") && !s.at(1).is(".") {
		s = s[1:]
	}
	if len(s) == 0 {
		return nil
	}
	return setting(state, s.settingName())
}

// spelledOut maps the first keyword of SET's special forms to the setting.
var spelledOut = map[string]string{
	"time": "timezone", "schema": "search_path", "names": "client_encoding",
	"session": sessionUser, "authorization": sessionUser,
	"characteristics": "session characteristics",
}

func (s statement) settingName() string {
	parts := []string{s[0].unquoted()}
	for i := 1; s.at(i).is("."); i += 2 {
		parts = append(parts, s.at(i+1).unquoted())
	}
	name := strings.Join(parts, ".")
	if special, ok := spelledOut[name]; ok {
		return special
	}
	return name
}

// calls returns the effects of the functions that a statement calls.
func (s statement) calls() []effect {
	var effects []effect
	var open []int // the parentheses not yet closed
	for i, t := range s {
		switch {
		case t.is("("):
			open = append(open, i)
		case t.is(")") && len(open) > 0:
			start := open[len(open)-1]
			open = open[:len(open)-1]
			effects = append(effects, call(s.at(start-1), s[start+1:i])...)
		}
	}
	return effects
}

func call(function token, args statement) []effect {
	switch {
	case function.is("pg_advisory_lock", "pg_advisory_lock_shared", "pg_try_advisory_lock", "pg_try_advisory_lock_shared"):
		return []effect{{state: Lock, subject: function.unquoted(), key: "lock;"}}
	case function.is("pg_advisory_unlock", "pg_advisory_unlock_shared", "pg_advisory_unlock_all"):
		return []effect{{state: Lock, subject: function.unquoted(), key: "lock;", undoes: true}}
	case !function.is("set_config") || !args.at(len(args)-2).is(","):
		return nil
	}
	subject := "set_config"
	if args[0].kind == text && args.at(1).is(",") {
		subject = args[0].unquoted()
	}
	switch args[len(args)-1].unquoted() {
	case "false", "f":
		if args.at(len(args)-3).is("null") && args.at(len(args)-4).is(",") {
			return setting(Reset, subject)
		}
		return setting(Setting, subject)
	case "true", "t":
		return setting(LocalSetting, subject)
	}
	return nil
}
