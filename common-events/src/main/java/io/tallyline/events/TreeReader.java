package io.tallyline.events;

import java.math.BigDecimal;
import tools.jackson.core.JsonParser;
import tools.jackson.core.exc.InputCoercionException;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.deser.std.DelegatingDeserializer;

/** Jackson lets a {@code NumberFormatException} out for {@code 1e9999999999}, past all who catch its own exceptions. */
final class TreeReader extends DelegatingDeserializer {
    TreeReader(ValueDeserializer<?> usual) {
        super(usual);
    }

    @Override
    protected ValueDeserializer<?> newDelegatingInstance(ValueDeserializer<?> usual) {
        return new TreeReader(usual);
    }

    @Override
    public Object deserialize(JsonParser in, DeserializationContext context) {
        try {
            return super.deserialize(in, context);
        } catch (NumberFormatException e) {
            throw new InputCoercionException(
                    in, "A number's exponent is too large", in.currentToken(), BigDecimal.class);
        }
    }
}
