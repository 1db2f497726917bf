package texts

import "fmt"

func probe(string) {}

type name string

func (name) String() string { return "other" }

func spelled(table string, n int) {
	verb := "SELECT"
	probe(verb + " * FROM " + table)                         // want `^\^SELECT \* FROM %v \| %v$`
	probe(fmt.Sprintf("%s 100%% LIMIT %d", verb, n))         // want `^\^SELECT 100% LIMIT %v \| %v$`
	probe(fmt.Sprintf("SELECT %[2]s, %s", "a", "b", "c"))    // want `^\^SELECT b, c$`
	probe(fmt.Sprintf("SELECT %s", name("hidden")) + " END") // want `^\^SELECT %v END \| hidden$`
	probe(table + " x")                                      // want `^%v x \| \^%v$`
}

func branches(more bool) {
	sql := "SELECT 1"
	for more {
		sql += " FOR UPDATE"
	}
	probe(sql) // want `^\^SELECT 1 \| %v FOR UPDATE$`
}

func doubled() {
	s := ""
	s += s + s + s + s + s + s + s + s + s + s + s + s + s + s + s + s + s + s + s + s + s + s + s + s
	s += s + s + s + s + s + s + s + s + s + s + s + s + s + s + s + s + s + s + s + s + s + s + s + s
	s += s + s + s + s + s + s + s + s + s + s + s + s + s + s + s + s + s + s + s + s + s + s + s + s
	s += s + s + s + s + s + s + s + s + s + s + s + s + s + s + s + s + s + s + s + s + s + s + s + s
	s += s + s + s + s + s + s + s + s + s + s + s + s + s + s + s + s + s + s + s + s + s + s + s + s
	s += s + s + s + s + s + s + s + s + s + s + s + s + s + s + s + s + s + s + s + s + s + s + s + s
	probe(s) // want `%v`
}
