package org.reactivestreams;

interface Publisher<T> {}
