// Package secrets finds the text in a program's source that flows into a database password.
//
// [Trace] reduces a package to a graph of where its strings come from. [Find] joins the graphs and
// walks them backwards from the passwords. The order of statements is ignored, a field stands for
// that field of every value, and a slice or map for all its elements; calls are told apart.
package secrets

import (
	"bytes"
	"encoding/gob"
	"hash/fnv"
)

// A node is something that holds text. It is a digest, so that packages agree on it unseen.
// Its low byte is a slot: shared, local, or a function's parameter or result.
type node uint64

const (
	slotBits       = 8
	slotMask  node = 1<<slotBits - 1
	localSlot node = 1

	none node = 0
	// root is where the walk starts, in the role of a password.
	root node = 1 << slotBits
)

// shared returns the node of something that outlives a call.
func shared(names ...string) node {
	hash := fnv.New64a()
	for _, name := range names {
		hash.Write(append([]byte(name), 0))
	}
	return node(hash.Sum64()) &^ slotMask
}

// derive returns the i-th node that belongs to n.
func (n node) derive(i uint64, slot node) node {
	const golden = 0x9E3779B97F4A7C15
	mixed := (uint64(n) + i) * golden
	return node((mixed^mixed>>32)*golden)&^slotMask | slot&slotMask
}

// param returns a parameter of the function n. The receiver is the 0th.
func (n node) param(i int) node  { return n.derive(0, node(2+2*i)) }
func (n node) result(i int) node { return n.derive(0, node(3+2*i)) }

func (n node) isShared() bool            { return n&slotMask == 0 }
func (n node) inSignatureOf(m node) bool { return n>>slotBits == m>>slotBits }

// A role is what a text is to a connection.
type role uint8

const (
	password   role = iota // all or part of one
	userinfo               // what precedes the @ of a URL
	connString             // all or part of one
	lookupKey              // the name under which a password is looked up
	roles
)

// A passage says, for each role of a text, which roles one of its sources has.
type passage uint16

func pass(of, source role) passage { return 1 << (of*roles + source) }

var verbatim = pass(password, password) | pass(userinfo, userinfo) | pass(connString, connString) | pass(lookupKey, lookupKey)

// An edge says that To gets text from From.
type edge struct {
	To, From node
	Passage  passage
	Call     node // if the edge crosses one
	Returns  bool // it leads out of the callee, not into it

	next *edge // with the same To, in any package; set by Find
}

// A literal is source text that is secret if its node has the role.
type literal struct {
	Node       node
	Role       role
	File       int // in graph.Files
	Start, End int
}

type graph struct {
	Files    []string // in the package's directory
	Edges    []edge
	Literals []literal
}

// A Graph is what [Trace] learns of a package. It stays encoded, since few runs show source.
type Graph []byte

func (g *graph) encode() (Graph, error) {
	var data bytes.Buffer
	err := gob.NewEncoder(&data).Encode(g)
	return data.Bytes(), err
}

func (g Graph) decode() (*graph, error) {
	decoded := new(graph)
	return decoded, gob.NewDecoder(bytes.NewReader(g)).Decode(decoded)
}
