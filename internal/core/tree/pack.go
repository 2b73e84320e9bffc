package tree

import (
	"encoding/binary"
	"slices"
	"sync"
)

// Packed is a tree as one string, which takes a third of the memory and is no work for the garbage collector.
type Packed struct {
	data  string
	nodes int
}

var packBuffers = sync.Pool{New: func() any { return new([]byte) }}

// Pack packs a tree. It declines one with aliases, which it would expand.
func Pack(root *Node) (_ Packed, ok bool) {
	buffer := packBuffers.Get().(*[]byte)
	defer packBuffers.Put(buffer)
	p := packer{data: (*buffer)[:0]}
	ok = p.pack(root)
	*buffer = p.data
	if !ok {
		return Packed{}, false
	}
	return Packed{string(p.data), p.nodes}, true
}

type packer struct {
	data  []byte
	nodes int
}

func (p *packer) pack(n *Node) (ok bool) {
	if n.Shared {
		return false
	}
	p.nodes++
	data := p.data
	for _, number := range [...]int{
		int(n.Kind), int(n.Style), int(n.KeyPos.Line), int(n.KeyPos.Column), int(n.Pos.Line), int(n.Pos.Column),
		len(n.Key), len(n.Text), len(n.Children),
	} {
		data = binary.AppendUvarint(data, uint64(number))
	}
	p.data = append(append(data, n.Key...), n.Text...)
	for i := range n.Children {
		if !p.pack(&n.Children[i]) {
			return false
		}
	}
	return true
}

// Unpack returns the tree, or nil for the zero value.
func (p Packed) Unpack() *Node {
	return p.unpackBelow(0)
}

// unpackBelow moves the tree down by some lines.
func (p Packed) unpackBelow(lines int32) *Node {
	if p.nodes == 0 {
		return nil
	}
	u := unpacker{data: p.data, nodes: make([]Node, p.nodes), used: 1, lines: lines}
	u.unpack(&u.nodes[0])
	return &u.nodes[0]
}

type unpacker struct {
	data       string
	nodes      []Node
	read, used int32
	lines      int32
}

func (u *unpacker) number() (value int32) {
	for shift := 0; ; shift += 7 {
		b := u.data[u.read]
		u.read++
		value |= int32(b&0x7f) << shift
		if b < 0x80 {
			return value
		}
	}
}

func (u *unpacker) unpack(n *Node) {
	n.Kind = Kind(u.number())
	n.Style = Style(u.number())
	n.KeyPos = Position{u.number() + u.lines, u.number()}
	n.Pos = Position{u.number() + u.lines, u.number()}
	keyLength := u.number()
	textLength := u.number()
	children := u.number()
	n.Key = u.data[u.read:][:keyLength]
	n.Text = u.data[u.read+keyLength:][:textLength]
	n.Children = slices.Clip(u.nodes[u.used:][:children])
	u.read += keyLength + textLength
	u.used += children
	for i := range n.Children {
		u.unpack(&n.Children[i])
	}
}
