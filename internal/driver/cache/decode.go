package cache

import (
	"bytes"
	"encoding/binary"
	"encoding/gob"
	"sync"
)

// An entry starts with the length of gob's description of its types. Reading that costs
// more than most values do, so a decoder that knows it is kept for the next entry.
const headerSize = 4

// decoders has a pool for each description.
var decoders sync.Map

type decoder struct {
	*gob.Decoder

	input *bytes.Reader // as it is a ByteReader, gob reads no further than it must
}

// messages notes where gob's last message starts, which is the value. Each comes in one write.
type messages struct {
	data []byte
	last int
}

func (m *messages) Write(message []byte) (int, error) {
	m.data, m.last = append(m.data, message...), len(m.data)
	return len(message), nil
}

// encode takes a type that has no interface in it, as gob describes what is in one amid the value.
func encode[T any](value *T) ([]byte, error) {
	m := messages{data: make([]byte, headerSize)}
	err := gob.NewEncoder(&m).Encode(value)
	binary.BigEndian.PutUint32(m.data, uint32(m.last))
	return m.data, err
}

// decode returns nil for data that is no such value. It also returns what follows the value.
func decode[T any](data []byte) (_ *T, rest []byte) {
	if len(data) < headerSize {
		return nil, nil
	}
	start := int(binary.BigEndian.Uint32(data))
	if start < headerSize || start > len(data) {
		return nil, nil
	}
	known, _ := decoders.LoadOrStore(string(data[:start]), new(sync.Pool))
	pool := known.(*sync.Pool)
	d, ok := pool.Get().(*decoder)
	if !ok {
		input := new(bytes.Reader)
		d, start = &decoder{gob.NewDecoder(input), input}, headerSize
	}
	d.input.Reset(data[start:])
	value := new(T)
	if d.Decode(value) != nil {
		return nil, nil
	}
	defer pool.Put(d)
	return value, data[len(data)-d.input.Len():]
}
