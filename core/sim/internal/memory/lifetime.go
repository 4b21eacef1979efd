package memory

// Close makes the object that starts at an address inaccessible, though it keeps its place.
func (m *Memory) Close(address uint64, end uint32) {
	object, _ := m.Find(address)
	m.Upheavals++
	object.Closed = true
	object.Watched = false
	object.End = end
	object.readable, object.writable = 0, 0
	m.refresh(address)
}

// Reopen makes the variable that starts at an address accessible, with a shadow like a new one's.
func (m *Memory) Reopen(address uint64) {
	object, _ := m.Find(address)
	m.Upheavals++
	object.Closed = false
	if !object.Watched {
		object.readable, object.writable = object.Size, object.Size
	}
	clear(m.Shadow[object.base/Granule:][:footprint(object.Size)/Granule])
	m.refresh(address)
}

// Wipe makes the live object that starts at an address as it was when it was new.
func (m *Memory) Wipe(address uint64) {
	object := m.entry(address)
	m.Upheavals++
	m.wipe(object.base, object.base+footprint(object.Size))
	m.note(address, object)
}

// mayBeWiped tells the objects of resident allocas, since all other small ones that start without a value are brief.
func (o *Object) mayBeWiped() bool {
	return o.Kind == Stack && !o.Brief && !o.Defined && o.Size <= MaxBrief
}
