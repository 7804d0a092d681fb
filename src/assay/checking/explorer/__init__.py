"""The Perspective Explorer: other views of the topic, from sources that it has read."""
