"""Finding passages and named sources among local documents."""
