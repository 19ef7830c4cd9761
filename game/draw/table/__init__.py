"""The picture on the table screen."""
