package relate

func (in *Interest) addResources(s *Summary) {
	if !s.consumes() && !s.isQuota() {
		return
	}
	in.consumers[s.namespace] = true
	for _, claim := range s.resources.claims {
		if claim.first != "" {
			in.addReference(identity{claimKind, claim.first, s.namespace})
		}
	}
}

// Widen takes in what has been read so far, and reports whether more can matter because of it. All the workloads and
// claims of a namespace do once it has a quota or a LimitRange, and so does the template that a target borrows.
func (in *Interest) Widen(read []*Summary) (isWider bool) {
	for _, s := range read {
		if s.isLimiter() && in.consumers[s.namespace] && !in.limited[s.namespace] {
			in.limited[s.namespace] = true
			isWider = true
		}
		isTarget := s.borrowsTemplate() && in.wantedKinds[s.kind] && in.names.in([]byte(s.name))
		if isTarget && !in.names.in([]byte(s.autoscaler.targetName)) {
			in.names.add(s.autoscaler.targetName)
			isWider = true
		}
	}
	return isWider
}

// bearsOnLimits reports whether an object with this kind and written namespace can change what a quota has left.
func (in *Interest) bearsOnLimits(kind, namespace string) bool {
	isLimited := in.limited[namespace] || namespace == "" && len(in.limited) > 0
	if kind == claimKind {
		// A StatefulSet without a namespace may find its claims in any.
		return isLimited || in.limited[""]
	}
	return isLimited && IsWorkload(kind)
}
