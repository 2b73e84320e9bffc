package quota

import (
	"encoding/binary"

	corev1 "k8s.io/api/core/v1"
)

// Pod is what admission looks at in a pod's spec. It is packed, since one is kept for each workload.
// The empty one stands for a pod that cannot be reckoned with.
type Pod string

// fields hands each part of the pod to a coder, so that packing and unpacking cannot differ in their order.
func (p *podSpec) fields(c coder) {
	c.text(&p.priorityClass)
	c.flag(&p.hasDeadline)
	c.flag(&p.looksAcrossNamespaces)
	c.flag(&p.completesLate)
	codeAmounts(c, &p.own)
	codeList(c, &p.containers, func(each *container) {
		c.text(&each.name)
		c.flag(&each.isInit)
		c.flag(&each.isSidecar)
		codeAmounts(c, &each.amounts)
	})
}

func codeAmounts(c coder, amounts *[]amount) {
	codeList(c, amounts, func(each *amount) {
		name := string(each.name)
		c.text(&name)
		each.name = corev1.ResourceName(name)
		c.number(&each.milli)
		c.flag(&each.isLimit)
	})
}

func codeList[T any](c coder, list *[]T, codeItem func(*T)) {
	length := int64(len(*list))
	c.number(&length)
	if *list == nil {
		*list = make([]T, length)
	}
	for i := range *list {
		codeItem(&(*list)[i])
	}
}

// coder appends values to its bytes or, if it unpacks, takes them from there.
type coder struct {
	bytes   *[]byte
	unpacks bool
}

func (c coder) number(value *int64) {
	if !c.unpacks {
		*c.bytes = binary.AppendVarint(*c.bytes, *value)
		return
	}
	var length int
	*value, length = binary.Varint(*c.bytes)
	*c.bytes = (*c.bytes)[length:]
}

func (c coder) flag(value *bool) {
	var number int64
	if *value {
		number = 1
	}
	c.number(&number)
	*value = number == 1
}

func (c coder) text(value *string) {
	length := int64(len(*value))
	c.number(&length)
	if !c.unpacks {
		*c.bytes = append(*c.bytes, *value...)
		return
	}
	*value = string((*c.bytes)[:length])
	*c.bytes = (*c.bytes)[length:]
}

func (p *podSpec) packed() Pod {
	bytes := make([]byte, 0, 128)
	p.fields(coder{bytes: &bytes})
	return Pod(bytes)
}

func (p Pod) unpacked() *podSpec {
	spec := &podSpec{}
	spec.fields(coder{bytes: new([]byte(p)), unpacks: true})
	return spec
}
