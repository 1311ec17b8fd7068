"""The running system. Only the names exported here are a public interface."""
