package commands

func (r *router) queueFeature() feature { return feature{} }
