package bytecode

import (
	"encoding/binary"
	"hash/fnv"
)

// Hash tells programs apart by their code and data. A replay token holds it.
func (p *Program) Hash() uint64 {
	hash := fnv.New32a()
	var buffer []byte
	write := func(words ...uint64) {
		buffer = buffer[:0]
		for _, word := range words {
			buffer = binary.AppendUvarint(buffer, word)
		}
		hash.Write(buffer)
	}
	for _, in := range p.Code {
		write(uint64(in.Op), uint64(in.A), uint64(in.B), uint64(in.C), in.Imm)
	}
	for _, f := range p.Functions {
		write(f.Constants...)
		hash.Write([]byte(f.Name))
	}
	for _, static := range p.Statics {
		write(static.Size)
		hash.Write(static.Image)
	}
	return uint64(hash.Sum32())
}
