package manifest

import "k8s.io/apimachinery/pkg/util/validation/field"

// Problem is an error, and the other fields that it rests on.
type Problem struct {
	Err *field.Error
	// RestsOn has the names, without their paths, of the other fields whose change may also end the error:
	// minReplicas for a maxReplicas that is too low, or volumes for a mount of a volume that does not exist.
	RestsOn []string
}

// restsOn adds to RestsOn. It does nothing to nil, which stands for a check that passed.
func (p *Problem) restsOn(names ...string) {
	if p != nil {
		p.RestsOn = append(p.RestsOn, names...)
	}
}
