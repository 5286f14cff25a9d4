"""The other side of a comparison: a workspace's project under the policy of a git revision, or of another folder."""
