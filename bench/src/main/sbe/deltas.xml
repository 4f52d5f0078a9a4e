<?xml version="1.0" encoding="UTF-8"?>
<!-- What a careful developer would write by hand for the standard actor: one group for each kind of change. -->
<sbe:messageSchema xmlns:sbe="http://fixprotocol.io/2016/sbe" package="io.shadowring.bench.peer.sbe" id="1" version="0"
                   byteOrder="littleEndian">
  <types>
    <composite name="messageHeader">
      <type name="blockLength" primitiveType="uint16"/>
      <type name="templateId" primitiveType="uint16"/>
      <type name="schemaId" primitiveType="uint16"/>
      <type name="version" primitiveType="uint16"/>
    </composite>
    <composite name="groupSizeEncoding">
      <type name="blockLength" primitiveType="uint16"/>
      <type name="numInGroup" primitiveType="uint16"/>
    </composite>
    <type name="Row" primitiveType="int32" length="16"/>
  </types>
  <sbe:message name="Spawn" id="1">
    <field name="actor" id="1" type="uint16"/>
    <field name="row" id="2" type="Row"/>
  </sbe:message>
  <sbe:message name="Delta" id="2">
    <group name="moves" id="1">
      <field name="actor" id="2" type="uint16"/>
      <field name="x" id="3" type="float"/>
      <field name="y" id="4" type="float"/>
      <field name="z" id="5" type="float"/>
      <field name="yaw" id="6" type="float"/>
    </group>
    <group name="hurts" id="7">
      <field name="actor" id="8" type="uint16"/>
      <field name="health" id="9" type="int32"/>
    </group>
  </sbe:message>
</sbe:messageSchema>
