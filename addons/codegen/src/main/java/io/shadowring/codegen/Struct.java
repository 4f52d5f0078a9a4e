package io.shadowring.codegen;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * An interface that describes a struct, which any actors, events and other structs may hold. For {@code Stack} the
 * processor writes {@code StackLayout}, {@code StackReader} and {@code StackWriter}.
 */
@Documented
@Target(ElementType.TYPE)
public @interface Struct {}
